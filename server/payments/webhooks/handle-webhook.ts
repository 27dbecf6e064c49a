import { ApiError } from '#server/platform/api-error.ts';
import type { GatewayEvent } from '#server/providers/gateway.ts';
import { tookMoney } from '../core/attempt-rules.ts';
import { checkAttempt } from '../core/check-attempt.ts';
import { findAttempt, updateAttempt } from '../core/payment-store.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { recoverReference } from '../core/recovery/recover-payment.ts';
import { syncRefunds } from '../core/sync-refunds.ts';
import { syncDispute } from '../refunds/sync-disputes.ts';

async function processEvent(ctx: PaymentContext, event: GatewayEvent): Promise<boolean> {
  if (event.about === 'nothing_of_ours') return true;
  if (event.about === 'dispute') return syncDispute(ctx, event.disputeId, 'urgent');
  const attempt = await findAttempt(ctx.db, event.reference);
  if (!attempt?.sentAt) {
    if ((await recoverReference(ctx, event.reference, 'urgent')).kind !== 'ok') return false;
    const recovered = event.about === 'refund' && (await findAttempt(ctx.db, event.reference));
    return !recovered || syncRefunds(ctx, event.reference);
  }

  if (!tookMoney(attempt)) {
    const found = await checkAttempt(ctx, attempt, 'urgent');
    if (found !== 'paid') {
      // An attempt that is still watched goes to the front of the sweeper's queue.
      const watched = attempt.nextCheckAt !== null;
      if (watched) await updateAttempt(ctx.db, attempt, { nextCheckAt: ctx.clock.now() });
      return event.about === 'payment' && watched;
    }
  }
  return event.about === 'payment' || syncRefunds(ctx, attempt.reference);
}

/**
 * Webhooks repeat and come out of order, so one only makes us ask the gateway. If that leaves the
 * matter open and nothing else would pick it up, the refusal makes the gateway send it again.
 */
export async function handleWebhook(ctx: PaymentContext, event: GatewayEvent): Promise<void> {
  if (!(await processEvent(ctx, event))) throw new ApiError('gateway_unavailable');
}
