import { isSettled, lockPayment, setStatus } from './payment-store.ts';
import type { PaymentTx } from './purpose.ts';

/**
 * Stops any further attempt, and says whether that changed anything. A prompt or checkout page
 * that is already out cannot be recalled, so it stays watched: if it is paid, the money counts.
 */
export async function cancelPayment(
  tx: PaymentTx,
  paymentId: string,
  reason: 'cancelled_by_giver' | 'lapsed',
): Promise<boolean> {
  const payment = await lockPayment(tx.db, paymentId);
  const stillResting = payment.status === 'awaiting_giver' && payment.lapsesAt <= tx.clock.now();
  if (isSettled(payment) || (reason === 'lapsed' && !stillResting)) return false;
  await setStatus(tx, payment, 'cancelled', reason);
  return true;
}
