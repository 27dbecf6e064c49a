import type { PayoutAccount } from '#common/api/church-fields.ts';
import { HOUR_MS } from '#common/durations.ts';
import { MOBILE_MONEY_CURRENCY, type Currency } from '#common/money/currencies.ts';
import { parseGhanaMobile, toNationalGhana } from '#common/phone.ts';
import { ApiError } from '../../api-error.ts';
import type { Context } from '../../context.ts';
import type { Destination, GatewayTrouble } from '../../providers/gateway.ts';
import { throttle } from '../limits/budgets.ts';
import { callGateway } from '../limits/call-gateway.ts';
import { findBanks } from './find-banks.ts';

/** Each look-up names a stranger, so nobody gets many. */
const LOOK_UPS = { cap: 30, windowMs: HOUR_MS };

export interface TypedAccount {
  bank_code: string;
  account_number: string;
}

export function destinationOf({ bank_code, account_number }: TypedAccount): Destination {
  return { bankCode: bank_code, accountNumber: account_number };
}

/** For the audit trail, which holds no holder's name and no whole number. */
export function maskAccount(account: PayoutAccount | null): object | null {
  return account && { bank_code: account.bank_code, last_digits: account.account_number.slice(-4) };
}

export function refuseTrouble(trouble: GatewayTrouble): never {
  if (trouble.kind !== 'refused') throw new ApiError('gateway_unavailable');
  throw new ApiError('payout_account_refused', {
    details: [{ field: 'account_number', message: trouble.message }],
  });
}

/** Asks the gateway who holds an account. The name is never taken from the caller. */
export async function resolveAccount(
  ctx: Context,
  typed: TypedAccount,
  currency: Currency,
  accountId: string,
): Promise<PayoutAccount> {
  const bank = (await findBanks(ctx, currency)).find(
    ({ code }) => code.toUpperCase() === typed.bank_code.toUpperCase(),
  );
  if (!bank) throw new ApiError('unknown_bank', { field: 'bank_code' });
  const unresolved = new ApiError('account_not_resolved', { field: 'account_number' });
  const wallet =
    bank.kind === 'mobile_money' &&
    currency === MOBILE_MONEY_CURRENCY &&
    parseGhanaMobile(typed.account_number);
  const number = wallet ? toNationalGhana(wallet) : typed.account_number.replace(/[\s-]/gu, '');
  if (!/^[A-Za-z\d]{5,34}$/u.test(number)) throw unresolved;

  await throttle(ctx, { key: `resolve:${accountId}`, ...LOOK_UPS }, 'account_number');
  const account = {
    kind: bank.kind,
    bank_code: bank.code,
    bank_name: bank.name,
    account_number: number,
  };
  const answer = await callGateway(ctx, 'resolve_account', 'urgent', (gateway) =>
    gateway.resolveAccount(destinationOf(account)),
  );
  if (answer.kind === 'ok') return { ...account, account_name: answer.value };
  throw answer.kind === 'refused' || answer.kind === 'not_found'
    ? unresolved
    : new ApiError('gateway_unavailable');
}
