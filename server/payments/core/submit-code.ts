import { addMs } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { callGateway } from '#server/platform/limits/call-gateway.ts';
import { CLAIM_MS, isClaimed } from './attempt-rules.ts';
import { checkAttempt, followProgress } from './check-attempt.ts';
import { currentAttempt, isSettled, lockPayment, updateAttempt } from './payment-store.ts';
import type { PaymentContext } from './purpose.ts';
import type { Attempt } from './tables/payments.ts';

export const MAX_CODE_TRIES = 5;

function claimForCode(ctx: PaymentContext, paymentId: string): Promise<Attempt | null> {
  return inTransaction(ctx, async (tx) => {
    const now = tx.clock.now();
    const payment = await lockPayment(tx.db, paymentId);
    const attempt = await currentAttempt(tx.db, payment);
    if (isSettled(payment) || attempt.state !== 'code_needed' || isClaimed(attempt, now))
      return null;
    if (attempt.codeTries >= MAX_CODE_TRIES)
      throw new ApiError('too_many_attempts', { field: 'otp' });
    const changes = { codeTries: attempt.codeTries + 1, claimedUntil: addMs(now, CLAIM_MS) };
    return updateAttempt(tx.db, attempt, changes);
  });
}

/** Passes on a code. If none is being asked for any more, as after a lost reply, does nothing. */
export async function submitCode(
  ctx: PaymentContext,
  paymentId: string,
  code: string,
): Promise<void> {
  const attempt = await claimForCode(ctx, paymentId);
  if (!attempt) return;
  const answer = await callGateway(ctx, 'submit_code', 'urgent', (gateway) =>
    gateway.submitCode(attempt.reference, code),
  );
  if (answer.kind === 'ok') {
    await followProgress(ctx, attempt, answer.value);
    return;
  }
  if (answer.kind === 'busy' || answer.kind === 'unreachable') {
    await updateAttempt(ctx.db, attempt, { claimedUntil: null, codeTries: attempt.codeTries - 1 });
    throw new ApiError('gateway_unavailable');
  }
  // Whether the code was taken is unknown, so forget the step and ask the gateway for it again.
  await followProgress(ctx, attempt, { state: 'open' });
  await checkAttempt(ctx, { ...attempt, state: 'processing', claimedUntil: null }, 'urgent');
}
