import { and, eq, gt, isNotNull, or, sql } from 'drizzle-orm';
import { addMs, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
import { CLAIM_MS } from '../core/attempt-rules.ts';
import { attempts } from '../core/tables/payments.ts';

/** Brings back what was noted by a clock that has since been set back, or it would wait that much longer. */
async function clampFutureTimes({ db, clock }: LocalContext): Promise<void> {
  const now = clock.now();
  // Another process's clock may be a little ahead.
  const ahead = addMs(now, MINUTE_MS);
  await db
    .update(attempts)
    .set({
      sentAt: sql`least(${attempts.sentAt}, ${now.toISOString()}::timestamptz)`,
      claimedUntil: sql`case when ${attempts.claimedUntil} is not null then ${addMs(now, CLAIM_MS).toISOString()}::timestamptz end`,
      checkedAt: null,
      nextCheckAt: now,
    })
    .where(
      and(
        isNotNull(attempts.nextCheckAt),
        or(gt(attempts.sentAt, ahead), gt(attempts.checkedAt, ahead)),
      ),
    );
  await db
    .update(attempts)
    .set({ retryAt: ahead })
    .where(
      and(
        eq(attempts.state, 'resting'),
        gt(attempts.unattendedUntil, now),
        gt(attempts.retryAt, ahead),
      ),
    );
}

/** Acts when the process starts, and whenever its clock has been set. */
export function clockSweeper(ctx: LocalContext): Sweeper {
  let steadyBeforeMs = Infinity;
  async function run(): Promise<void> {
    const steadyMs = ctx.clock.steadyMs?.() ?? Infinity;
    if (steadyMs < steadyBeforeMs) await clampFutureTimes(ctx);
    steadyBeforeMs = steadyMs;
  }
  return { name: 'clock', everyMs: 2 * SECOND_MS, run };
}
