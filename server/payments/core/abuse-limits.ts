import { count, sql } from 'drizzle-orm';
import { addMs, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import { readTurn, takeTurn } from '#server/platform/db/turns.ts';
import { tookMoney } from './attempt-rules.ts';
import { attempts, type Attempt } from './tables/payments.ts';

const WINDOW_MS = HOUR_MS;
const RETRY_AFTER_MS = 10 * MINUTE_MS;
export const UNPAID_PROMPTS_PER_NUMBER = 10;
/** A whole congregation shares one address, so its cap starts high and rises with each payment made. */
export const FAILURES_PER_ADDRESS = { card: 20, mobile_money: 150 };

/** An attempt that has yet to be sent counts in neither of these. */
const UNSENT_ONLY = { ownChangesMatter: false };

const latestPrompts = lookup(
  { phone: 'text', since: 'timestamptz' },
  { state: attempts.state },
  ({ phone, since }) => sql`from ${attempts} where phone = ${phone} and sent_at > ${since}
    order by sent_at desc limit ${sql.raw(`${UNPAID_PROMPTS_PER_NUMBER}`)}`,
  UNSENT_ONLY,
);

const countFailed = lookup(
  { address: 'text', method: 'text', since: 'timestamptz' },
  { found: count() },
  ({ address, method, since }) => sql`from ${attempts}
    where address_key = ${address} and state = 'failed' and sent_at > ${since} and method = ${method}`,
  UNSENT_ONLY,
);

const countPaid = lookup(
  { address: 'text', since: 'timestamptz', most: 'bigint' },
  { found: count() },
  ({ address, since, most }) => sql`from (select from ${attempts}
    where address_key = ${address} and state = 'paid' and sent_at > ${since} limit ${most}) paid`,
  UNSENT_ONLY,
);

async function isNumberPestered(tx: Db, phone: string, since: Date): Promise<boolean> {
  await takeTurn(tx, 'prompts', phone);
  const latest = await latestPrompts(tx, { phone, since });
  return latest.length === UNPAID_PROMPTS_PER_NUMBER && !latest.some(tookMoney);
}

async function isAddressFailing(db: Db, attempt: Attempt, since: Date): Promise<boolean> {
  const { addressKey: address, method } = attempt;
  const overCap =
    onlyRow(await countFailed(db, { address, method, since })).found - FAILURES_PER_ADDRESS[method];
  if (overCap < 0) return false;
  return onlyRow(await countPaid(db, { address, since, most: overCap + 1 })).found <= overCap;
}

/** Begins the lookups that `assertWithinAbuseLimits` will make. */
export function readsForAbuseLimits(
  { db, clock }: LocalContext,
  { phone, addressKey: address, method }: Pick<Attempt, 'phone' | 'addressKey' | 'method'>,
): Promise<unknown>[] {
  const since = addMs(clock.now(), -WINDOW_MS);
  const ofNumber =
    phone === null ? [] : [readTurn(db, 'prompts', phone), latestPrompts(db, { phone, since })];
  return [...ofNumber, countFailed(db, { address, method, since })];
}

/** Counts what went wrong, never what went right, before an attempt first goes to the gateway. */
export async function assertWithinAbuseLimits(tx: LocalContext, attempt: Attempt): Promise<void> {
  const since = addMs(tx.clock.now(), -WINDOW_MS);
  const pestered = attempt.phone !== null && (await isNumberPestered(tx.db, attempt.phone, since));
  if (pestered || (await isAddressFailing(tx.db, attempt, since))) {
    const field = pestered ? 'method.phone' : undefined;
    throw new ApiError('too_many_attempts', { field, retryAfterMs: RETRY_AFTER_MS });
  }
}
