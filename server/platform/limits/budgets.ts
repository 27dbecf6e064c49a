import { eq, lte, or, sql } from 'drizzle-orm';
import { addMs } from '#common/platform/durations.ts';
import { ApiError } from '../api-error.ts';
import type { LocalContext } from '../context.ts';
import { findRow } from '../db/row-queries.ts';
import { statement } from '../db/statement.ts';
import { budgets } from './tables.ts';

export interface RateLimit {
  key: string;
  cap: number;
  windowMs: number;
}

export type Spend =
  | { allowed: true; windowEndsAt: Date }
  | { allowed: false; retryAfterMs: number };

const EXHAUSTED = 2_000_000_000;

const takeUnits = statement(
  ['key', 'units', 'cap', 'now', 'windowEndsAt'],
  (db, { key, units, cap, now, windowEndsAt }) => {
    const windowOver = lte(budgets.windowEndsAt, now);
    return db
      .insert(budgets)
      .values({ key, used: units, windowEndsAt })
      .onConflictDoUpdate({
        target: budgets.key,
        set: {
          used: sql`case when ${windowOver} then 0 else ${budgets.used} end + excluded.used`,
          windowEndsAt: sql`case when ${windowOver} then excluded.window_ends_at
                               else least(${budgets.windowEndsAt}, excluded.window_ends_at) end`,
        },
        setWhere: or(windowOver, sql`${budgets.used} + excluded.used <= ${cap}`),
      })
      .returning({ windowEndsAt: budgets.windowEndsAt });
  },
);

/** Takes some units of a budget, or none, in one statement, so that processes cannot overspend together. */
export async function consumeRateLimit(
  ctx: LocalContext,
  { key, cap, windowMs }: RateLimit,
  units = 1,
): Promise<Spend> {
  if (cap < units) return { allowed: false, retryAfterMs: windowMs };
  const now = ctx.clock.now();
  const [taken] = await takeUnits(ctx.db, {
    key,
    units,
    cap,
    now,
    windowEndsAt: addMs(now, windowMs),
  });
  if (taken) return { allowed: true, ...taken };

  const { leftMs } = await readRateLimit(ctx, { key, windowMs });
  return { allowed: false, retryAfterMs: Math.max(leftMs, 1) };
}

/** What has been used in a budget's window, and how long that has left. Both are 0 between windows. */
export async function readRateLimit(
  ctx: LocalContext,
  { key, windowMs }: Omit<RateLimit, 'cap'>,
): Promise<{ used: number; leftMs: number }> {
  const budget = await findRow(ctx.db, budgets, budgets.key, key);
  const now = ctx.clock.now();
  const leftMs = (budget?.windowEndsAt.getTime() ?? 0) - now.getTime();
  if (!budget || leftMs <= 0) return { used: 0, leftMs: 0 };
  if (leftMs <= windowMs) return { used: budget.used, leftMs };

  // The clock has been set back, and a window never ends further off than its length.
  await ctx.db
    .update(budgets)
    .set({ windowEndsAt: addMs(now, windowMs) })
    .where(eq(budgets.key, key));
  return { used: budget.used, leftMs: windowMs };
}

/** Spends a unit, or refuses the request. */
export async function throttle(
  ctx: LocalContext,
  budget: RateLimit,
  field?: string,
): Promise<void> {
  const spent = await consumeRateLimit(ctx, budget);
  if (!spent.allowed)
    throw new ApiError('too_many_tries', { field, retryAfterMs: spent.retryAfterMs });
}

/** Returns a unit. Spending first and returning on success counts failures, without a race. */
export async function refundRateLimit(ctx: LocalContext, { key }: RateLimit): Promise<void> {
  const used = sql`greatest(${budgets.used} - 1, 0)`;
  await ctx.db.update(budgets).set({ used }).where(eq(budgets.key, key));
}

/** Makes a budget whole again. */
export async function resetRateLimit(ctx: LocalContext, { key }: RateLimit): Promise<void> {
  await ctx.db.delete(budgets).where(eq(budgets.key, key));
}

/** Leaves nothing of a budget until a time has passed. */
export async function exhaustRateLimit(
  ctx: LocalContext,
  key: string,
  forMs: number,
): Promise<void> {
  const spent = { used: EXHAUSTED, windowEndsAt: addMs(ctx.clock.now(), forMs) };
  await ctx.db
    .insert(budgets)
    .values({ key, ...spent })
    .onConflictDoUpdate({ target: budgets.key, set: spent });
}
