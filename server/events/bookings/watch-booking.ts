import { describePayment, type PaymentView } from '#server/payments/core/describe-payment.ts';
import { followPayment, waitOf } from '#server/payments/core/follow-payment.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import type { WhileIdle } from '#server/platform/http/shed-load.ts';

const CHECKOUT_WAIT = { wait_seconds: 2 };

/**
 * Has the gateway asked about a booking's payment, and waits for news if that is `asked`. A member who
 * may be back from the checkout page waits a moment in any case, so as not to be invited to pay again.
 */
export async function watchBooking(
  ctx: PaymentContext,
  { id, reference, totalMinor }: { id: string; reference: string; totalMinor: number },
  asked: Parameters<typeof waitOf>[0],
  whileIdle: WhileIdle,
): Promise<void> {
  if (totalMinor === 0) return;
  const read = (): Promise<PaymentView> => describePayment(ctx, id);
  const wait = waitOf(asked, whileIdle);
  if (wait) {
    await followPayment(ctx, reference, read, wait);
    return;
  }
  const view = await read();
  const moment = view.state.checkout_open && waitOf(CHECKOUT_WAIT, whileIdle);
  await followPayment(ctx, reference, () => Promise.resolve(view), moment || undefined);
}
