import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Context } from '#server/platform/context.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { callGateway, type Priority } from '#server/platform/limits/call-gateway.ts';
import type { Destination, GatewayFailure } from '#server/providers/gateway.ts';
import { findBanks } from './find-banks.ts';
import { bankFinder, parseAccountNumber } from './match-bank.ts';

/** Each look-up names a stranger, so nobody gets many. */
const LOOK_UPS = { cap: 30, windowMs: HOUR_MS };

const USUAL_LENGTHS = [10, 13, 16];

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

export function assertGatewayOk(trouble: GatewayFailure): never {
  if (trouble.kind !== 'refused')
    throw new ApiError('gateway_unavailable', {
      retryAfterMs: trouble.kind === 'busy' ? trouble.retryAfterMs : undefined,
    });
  throw new ApiError('payout_account_refused', {
    details: [{ field: 'account_number', message: trouble.message }],
  });
}

type Unresolved = Omit<PayoutAccount, 'account_name'>;

function unresolved(): ApiError {
  return new ApiError('account_not_resolved', { field: 'account_number' });
}

async function readAccount(
  ctx: Context,
  typed: TypedAccount,
  currency: Currency,
): Promise<Unresolved> {
  const bank = bankFinder(await findBanks(ctx, currency))(typed.bank_code);
  if (!bank) throw new ApiError('unknown_bank', { field: 'bank_code' });
  const number = parseAccountNumber(typed.account_number, bank.kind, currency);
  if (number === null) throw unresolved();
  return { kind: bank.kind, bank_code: bank.code, bank_name: bank.name, account_number: number };
}

/** Null if the bank knows no such account. */
async function lookUpHolder(
  ctx: Context,
  priority: Priority,
  account: Unresolved,
): Promise<PayoutAccount | null> {
  const answer = await callGateway(ctx, 'resolve_account', priority, (gateway) =>
    gateway.resolveAccount(destinationOf(account)),
  );
  if (answer.kind === 'ok') return { ...account, account_name: answer.value };
  if (answer.kind === 'refused' && answer.testLimit)
    throw new ApiError('test_look_ups_spent', {
      details: [{ field: 'account_number', message: answer.message }],
    });
  return answer.kind === 'refused' || answer.kind === 'not_found' ? null : assertGatewayOk(answer);
}

/** Asks the gateway who holds an account. The name is never taken from the caller. */
export async function resolveAccount(
  ctx: Context,
  typed: TypedAccount,
  currency: Currency,
  accountId: string,
): Promise<PayoutAccount> {
  const account = await readAccount(ctx, typed, currency);
  await throttle(ctx, { key: `resolve:${accountId}`, ...LOOK_UPS }, 'account_number');
  const resolved = await lookUpHolder(ctx, 'urgent', account);
  if (!resolved) throw unresolved();
  return resolved;
}

/** For a number out of a spreadsheet: if the bank does not know it, it is `padded` with leading zeros, which is a guess. */
export async function resolveListedAccount(
  ctx: Context,
  typed: TypedAccount,
  currency: Currency,
): Promise<{ account: PayoutAccount; padded: boolean }> {
  const account = await readAccount(ctx, typed, currency);
  const { kind, account_number: number } = account;
  const lengths = kind === 'bank' && /^[1-9]\d*$/u.test(number) ? USUAL_LENGTHS : [];
  for (const account_number of new Set([
    number,
    ...lengths.map((length) => number.padStart(length, '0')),
  ])) {
    const resolved = await lookUpHolder(ctx, 'background', { ...account, account_number });
    if (resolved) return { account: resolved, padded: account_number !== number };
  }
  throw unresolved();
}
