import { SECOND_MS } from '#common/platform/durations.ts';
import { describePayment } from '#server/payments/core/describe-payment.ts';
import { followPayment } from '#server/payments/core/follow-payment.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import type { WhileIdle } from '#server/platform/http/shed-load.ts';

const CHECKOUT_WAIT_MS = 2 * SECOND_MS;

/**
 * Has the gateway asked about a booking's payment. Its member may be back from the checkout page,
 * and then waits a moment for the answer, so as not to be invited to pay again.
 */
export async function watchBooking(
  ctx: PaymentContext,
  { id, reference, totalMinor }: { id: string; reference: string; totalMinor: number },
  whileIdle: WhileIdle,
): Promise<void> {
  if (totalMinor === 0) return;
  const view = await describePayment(ctx, id);
  const wait = view.state.checkout_open && { ms: CHECKOUT_WAIT_MS, whileIdle };
  await followPayment(ctx, reference, () => Promise.resolve(view), wait || undefined);
}
