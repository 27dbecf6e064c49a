import { and, count, desc, eq, gt, sql, type SQL } from 'drizzle-orm';
import { addMs, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { lockKey, onlyRow, type Db } from '#server/platform/db/database.ts';
import { statement } from '#server/platform/db/statement.ts';
import { tookMoney } from './attempt-rules.ts';
import { attempts, type Attempt } from './tables/payments.ts';

const WINDOW_MS = HOUR_MS;
const RETRY_AFTER_MS = 10 * MINUTE_MS;
export const UNPAID_PROMPTS_PER_NUMBER = 10;
/** A whole congregation shares one address, so its cap starts high and rises with each payment made. */
export const FAILURES_PER_ADDRESS = { card: 20, mobile_money: 150 };

const latestPrompts = statement(['phone', 'since'], (db, { phone, since }) =>
  db
    .select({ state: attempts.state })
    .from(attempts)
    .where(and(eq(attempts.phone, phone), gt(attempts.sentAt, since)))
    .orderBy(desc(attempts.sentAt))
    .limit(UNPAID_PROMPTS_PER_NUMBER),
);

const countFailed = statement(['address', 'method', 'since'], (db, { address, method, since }) =>
  db
    .select({ found: count() })
    .from(attempts)
    .where(
      and(
        eq(attempts.addressKey, address),
        sql`${attempts.state} = 'failed'`,
        gt(attempts.sentAt, since),
        eq(attempts.method, method),
      ),
    ),
);

async function countUpTo(db: Db, where: SQL | undefined, most: number): Promise<number> {
  const some = db.select({ number: attempts.number }).from(attempts).where(where).limit(most);
  return onlyRow(await db.select({ found: count() }).from(some.as('some'))).found;
}

async function isNumberPestered(tx: Db, phone: string, since: Date): Promise<boolean> {
  await lockKey(tx, `prompts:${phone}`);
  const latest = await latestPrompts(tx, { phone, since });
  return latest.length === UNPAID_PROMPTS_PER_NUMBER && !latest.some(tookMoney);
}

async function isAddressFailing(db: Db, attempt: Attempt, since: Date): Promise<boolean> {
  const { addressKey: address, method } = attempt;
  const overCap =
    onlyRow(await countFailed(db, { address, method, since })).found - FAILURES_PER_ADDRESS[method];
  if (overCap < 0) return false;
  const recent = and(eq(attempts.addressKey, address), gt(attempts.sentAt, since));
  return (await countUpTo(db, and(recent, eq(attempts.state, 'paid')), overCap + 1)) <= overCap;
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
