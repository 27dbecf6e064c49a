import { eq, lte } from 'drizzle-orm';
import { addMs, DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { consumeRateLimit } from '#server/platform/limits/budgets.ts';
import { attempts } from './tables/payments.ts';
import { settlementPolls } from './tables/settlements.ts';

const LOOK_BACK_MS = 30 * DAY_MS;

/**
 * What begins at the gateway is reported by webhook, and one process an hour also reads its list in
 * case that was lost. Gives where the list should start, or null if it is not this process's turn.
 */
export async function claimListPoll(
  ctx: LocalContext,
  list: 'disputes' | 'refunds',
): Promise<Date | null> {
  const now = ctx.clock.now();
  const { settlementPollMs } = ctx.config;
  const [paid] = await ctx.db
    .select({ at: attempts.paidAt })
    .from(attempts)
    .where(lte(attempts.paidAt, addMs(now, -settlementPollMs)))
    .limit(1);
  const turn = {
    key: `poll:${list}:${settlementPollMs}`,
    cap: 1,
    windowMs: Math.max(settlementPollMs, MINUTE_MS),
  };
  return paid && (await consumeRateLimit(ctx, turn)).allowed ? addMs(now, -LOOK_BACK_MS) : null;
}

export async function deleteSettlementPoll(db: Db, churchId: string): Promise<void> {
  await db.delete(settlementPolls).where(eq(settlementPolls.churchId, churchId));
}
