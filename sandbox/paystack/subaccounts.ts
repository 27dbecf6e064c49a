import { z } from 'zod';
import type { Subaccount, World } from '../world.ts';
import { BANKS } from './banks.ts';
import { Refusal } from './replies.ts';

const FIRST_ID = 400_000;
/** Invented, so that a demo's churches can have subaccounts that this sandbox never made. */
const DEMO_PREFIX = 'ACCT_demo';
/** Invented too: an account that ends so does not exist. */
const UNKNOWN_ENDING = '0000';
const TEST_BANK = '001';
const TEST_LIMIT_REACHED =
  'Test mode daily limit of 3 live bank resolves exceeded. Use test bank codes 001 or upgrade to live mode.';

const destination = z.object({ bank_code: z.string(), account_number: z.string() });

function refuseUnknown({ bank_code: code, account_number }: z.output<typeof destination>): void {
  const bank = BANKS.find((each) => each.code === code);
  const shape = bank?.type === 'mobile_money' ? /^0\d{9}$/u : /^\d{10,16}$/u;
  if (!bank || !shape.test(account_number) || account_number.endsWith(UNKNOWN_ENDING)) {
    throw new Refusal(
      422,
      'Could not resolve account name. Check parameters or try again.',
      'invalid_account_number',
    );
  }
}

/** Gives the holder of an account. */
export function resolveHolder({ controls }: World, query: unknown): object {
  const account = destination.parse(query);
  if (controls.lookUpsLeft !== null && account.bank_code !== TEST_BANK) {
    if (controls.lookUpsLeft === 0) throw new Refusal(429, TEST_LIMIT_REACHED);
    controls.lookUpsLeft -= 1;
  }
  refuseUnknown(account);
  const { account_number: number } = account;
  return {
    account_number: number,
    account_name: controls.holders[number] ?? `SANDBOX HOLDER ${number.slice(-4)}`,
  };
}

function add(
  world: World,
  details: Omit<Subaccount, 'id' | 'code' | 'createdAt'>,
  code?: string,
): Subaccount {
  const id = FIRST_ID + world.subaccounts.length;
  const subaccount = {
    ...details,
    id,
    code: code ?? `ACCT_sandbox${id}`,
    createdAt: world.now().toISOString(),
  };
  world.subaccounts.push(subaccount);
  return subaccount;
}

function detailsIn(
  body: Record<string, unknown>,
): Pick<Subaccount, 'businessName' | 'bankCode' | 'accountNumber'> {
  const fields = destination.extend({ business_name: z.string().min(1) }).parse(body);
  refuseUnknown(fields);
  return {
    businessName: fields.business_name,
    bankCode: fields.bank_code,
    accountNumber: fields.account_number,
  };
}

/** As at Paystack, a repeat makes a second one. */
export function createSubaccount(world: World, body: Record<string, unknown>): Subaccount {
  if (typeof body.percentage_charge !== 'number')
    throw new Refusal(400, 'Percentage charge is required');
  return add(world, {
    ...detailsIn(body),
    description: typeof body.description === 'string' ? body.description : null,
  });
}

export function getSubaccount(world: World, code: string): Subaccount {
  const known = world.subaccounts.find((each) => each.code === code || String(each.id) === code);
  if (known) return known;
  if (!code.startsWith(DEMO_PREFIX)) throw new Refusal(404, 'Subaccount not found');
  return add(
    world,
    { businessName: code, description: null, bankCode: TEST_BANK, accountNumber: '1000000001' },
    code,
  );
}

export function updateSubaccount(
  world: World,
  code: string,
  body: Record<string, unknown>,
): Subaccount {
  return Object.assign(getSubaccount(world, code), detailsIn(body));
}

export function subaccountData(subaccount: Subaccount): object {
  const { id, code, businessName, description, bankCode, accountNumber, createdAt } = subaccount;
  return {
    id,
    subaccount_code: code,
    business_name: businessName,
    description,
    settlement_bank: BANKS.find((bank) => bank.code === bankCode)?.name,
    account_number: accountNumber,
    percentage_charge: 0,
    is_verified: subaccount.verified ?? false,
    settlement_schedule: 'AUTO',
    active: 1,
    createdAt,
  };
}

export function listedSubaccountData({ controls }: World, subaccount: Subaccount): object {
  return {
    ...subaccountData(subaccount),
    ...(!controls.listsVerified && { is_verified: undefined }),
  };
}
