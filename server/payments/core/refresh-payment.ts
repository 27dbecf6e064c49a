import { and, eq, isNotNull, isNull, lte, or } from 'drizzle-orm';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import { checkAttempt } from './check-attempt.ts';
import type { PaymentContext } from './purpose.ts';
import { attempts, type Payment } from './tables/payments.ts';

/** However many screens are watching a payment, the gateway is asked no more often than this. */
export const MIN_CHECK_GAP_MS = 2 * SECOND_MS;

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
