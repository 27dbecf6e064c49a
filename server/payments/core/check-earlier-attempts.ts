import { isUnconfirmed } from './attempt-rules.ts';
import type { PaymentRequest } from './attempt-terms.ts';
import { checkAttempt } from './check-attempt.ts';
import { attemptsOf, currentAttempt, isSettled } from './payment-store.ts';
import type { PaymentContext } from './purpose.ts';
import type { Payment } from './tables/payments.ts';

/** Asks the gateway now about each watched attempt below a number. Says whether it answered for all. */
export async function checkWatchedAttempts(
  ctx: PaymentContext,
  paymentId: string,
  below = Infinity,
): Promise<boolean> {
  const watched = (await attemptsOf(ctx.db, paymentId)).filter(
    ({ number, nextCheckAt }) => number < below && nextCheckAt !== null,
  );
  const findings = await Promise.all(
    watched.map((attempt) => checkAttempt(ctx, attempt, 'urgent')),
  );
  return !findings.includes(null);
}

/**
 * Call before `advancePayment`. An attempt that is about to be made, sent or sent again waits for news of those
 * before it, since one may have been paid late with its webhook lost.
 */
export async function withEarlierChecked(
  ctx: PaymentContext,
  payment: Payment,
  paymentRequest: PaymentRequest,
): Promise<PaymentRequest> {
  const { attemptNumber = payment.attemptNumber } = paymentRequest;
  // If another attempt is added meanwhile, it has not been checked for, and is not ours to send.
  const pinned = { ...paymentRequest, attemptNumber };
  if (isSettled(payment) || attemptNumber === 1 || attemptNumber < payment.attemptNumber)
    return pinned;
  if (
    attemptNumber === payment.attemptNumber &&
    !isUnconfirmed(await currentAttempt(ctx.db, payment))
  )
    return pinned;
  return { ...pinned, inDoubt: !(await checkWatchedAttempts(ctx, payment.id, attemptNumber)) };
}
