import { eq, lt, lte, or, sql } from 'drizzle-orm';
import { addMs } from '#common/durations.ts';
import type { LocalContext } from '../../context.ts';
import { budgets } from './tables.ts';

export interface Budget {
  key: string;
  cap: number;
  windowMs: number;
}

export type Spend = { allowed: true } | { allowed: false; retryAfterMs: number };

const EXHAUSTED = 2_000_000_000;

/** Takes one unit of a budget, in one statement, so that processes cannot overspend together. */
export async function spend(ctx: LocalContext, { key, cap, windowMs }: Budget): Promise<Spend> {
  if (cap < 1) return { allowed: false, retryAfterMs: windowMs };
  const now = ctx.clock.now();
  const windowOver = lte(budgets.windowEndsAt, now);
  const taken = await ctx.db
    .insert(budgets)
    .values({ key, used: 1, windowEndsAt: addMs(now, windowMs) })
    .onConflictDoUpdate({
      target: budgets.key,
      set: {
        used: sql`case when ${windowOver} then 1 else ${budgets.used} + 1 end`,
        windowEndsAt: sql`case when ${windowOver} then excluded.window_ends_at
                               else ${budgets.windowEndsAt} end`,
      },
      setWhere: or(windowOver, lt(budgets.used, cap)),
    })
    .returning({ key: budgets.key });
  if (taken.length > 0) return { allowed: true };

  const [budget] = await ctx.db.select().from(budgets).where(eq(budgets.key, key));
  const retryAfterMs = (budget?.windowEndsAt.getTime() ?? 0) - now.getTime();
  return { allowed: false, retryAfterMs: Math.max(retryAfterMs, 1) };
}

/** Leaves nothing of a budget until a time has passed. */
export async function exhaust(ctx: LocalContext, key: string, forMs: number): Promise<void> {
  const spent = { used: EXHAUSTED, windowEndsAt: addMs(ctx.clock.now(), forMs) };
  await ctx.db
    .insert(budgets)
    .values({ key, ...spent })
    .onConflictDoUpdate({ target: budgets.key, set: spent });
}

export async function forgetEndedBudgets(ctx: LocalContext): Promise<void> {
  await ctx.db.delete(budgets).where(lt(budgets.windowEndsAt, ctx.clock.now()));
}
