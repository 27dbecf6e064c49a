import { and, eq, isNotNull, isNull, lte, or } from 'drizzle-orm';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import { inTransaction } from '#server/platform/context.ts';
import { callGateway, type Priority } from '#server/platform/limits/call-gateway.ts';
import type { Progress } from '#server/providers/gateway.ts';
import { isClaimed } from './attempt-rules.ts';
import { completeAttempt } from './complete-attempt.ts';
import type { PaymentContext } from './purpose.ts';
import { recordFinding, type Finding } from './record-finding.ts';
import { syncRefunds } from './sync-refunds.ts';
import { attempts, type Attempt, type Payment } from './tables/payments.ts';

/** Verify says only that a charge is open. If we missed which step it is at, this asks. */
async function findStep(
  ctx: PaymentContext,
  attempt: Attempt,
  priority: Priority,
): Promise<Finding> {
  const stepUnknown = ['resting', 'sending', 'processing'].includes(attempt.state);
  if (attempt.method !== 'mobile_money' || !stepUnknown || isClaimed(attempt, ctx.clock.now())) {
    return { state: 'open' };
  }
  const answer = await callGateway(ctx, 'check_charge', priority, (gateway) =>
    gateway.checkCharge(attempt.reference),
  );
  const step = answer.kind === 'ok' ? answer.value : null;
  return step?.state === 'prompted' || step?.state === 'code_needed' ? step : { state: 'open' };
}

/**
 * Asks the gateway how an attempt stands, and acts on the answer. Verify, the webhook and the
 * sweeper all come through here. Gives what was found, or null if the gateway could not say.
 */
export async function checkAttempt(
  ctx: PaymentContext,
  attempt: Attempt,
  priority: Priority,
): Promise<Finding['state'] | 'paid' | null> {
  const answer = await callGateway(ctx, 'verify', priority, (gateway) =>
    gateway.verify(attempt.reference),
  );
  if (answer.kind !== 'ok' && answer.kind !== 'not_found') return null;

  const progress = answer.kind === 'ok' ? answer.value.progress : ({ state: 'not_found' } as const);
  if (progress.state === 'paid') {
    await inTransaction(ctx, (tx) => completeAttempt(tx, attempt, progress.receipt));
    if (progress.receipt.reversed) await syncRefunds(ctx, attempt.reference);
    return 'paid';
  }
  const finding = progress.state === 'open' ? await findStep(ctx, attempt, priority) : progress;
  await inTransaction(ctx, (tx) => recordFinding(tx, attempt, finding, 'check'));
  return finding.state;
}

/** Acts on the gateway's reply to a charge or a code. A claim of success is verified first. */
export async function followProgress(
  ctx: PaymentContext,
  attempt: Attempt,
  progress: Progress,
): Promise<void> {
  const finding: Finding = progress.state === 'paid' ? { state: 'needs_verifying' } : progress;
  const recorded = await inTransaction(ctx, (tx) => recordFinding(tx, attempt, finding, 'reply'));
  if (finding.state === 'needs_verifying')
    await checkAttempt(ctx, recorded, recorded.attended ? 'urgent' : 'background');
}

/** However many screens are watching a payment, the gateway is asked no more often than this. */
const MIN_CHECK_GAP_MS = 2 * SECOND_MS;

/** For a screen that is watching: asks the gateway about attempts that could still be paid. */
export async function refreshPayment(ctx: PaymentContext, payment: Payment): Promise<void> {
  const now = ctx.clock.now();
  const due = await ctx.db
    .update(attempts)
    .set({ checkedAt: now })
    .where(
      and(
        eq(attempts.paymentId, payment.id),
        isNotNull(attempts.nextCheckAt),
        or(
          eq(attempts.number, payment.attemptNumber),
          isNotNull(attempts.checkoutUrl),
          eq(attempts.reason, 'timed_out'),
        ),
        or(isNull(attempts.claimedUntil), lte(attempts.claimedUntil, now)),
        or(isNull(attempts.checkedAt), lte(attempts.checkedAt, addMs(now, -MIN_CHECK_GAP_MS))),
      ),
    )
    .returning();
  await Promise.all(due.map((attempt) => checkAttempt(ctx, attempt, 'polling')));
}
