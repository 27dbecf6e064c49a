import type { Db } from '#server/platform/db/database.ts';
import { uuidFor } from '#server/platform/ids.ts';
import { attemptsOf } from './payment-store.ts';
import type { PaymentTx } from './purpose.ts';
import { holdRefund, refundsOf } from './refund-store.ts';
import type { Attempt, Payment } from './tables/payments.ts';

/** It follows from the attempt, so that the gateway's list shows it to be made even if our row of it is lost. */
export function payBackIdOf(attemptReference: string): string {
  return uuidFor('pay back', attemptReference);
}

/** Reserves the refund of a second payment, which the sweeper then sends. The payment is locked. */
export function refundDuplicatePayment(
  tx: PaymentTx,
  payment: Payment,
  attempt: Attempt,
): Promise<void> {
  const refund = {
    id: payBackIdOf(attempt.reference),
    amountMinor: attempt.paidMinor ?? 0,
    reason: null,
    origin: 'automatic' as const,
  };
  return holdRefund(tx, payment, attempt, refund, undefined);
}

/** After a loss of rows the two payments may have changed places, and then one has gone back already. */
export async function isFirstPaidBack(db: Db, paymentId: string): Promise<boolean> {
  const first = (await attemptsOf(db, paymentId)).find(({ state }) => state === 'paid');
  const id = first && payBackIdOf(first.reference);
  return (await refundsOf(db, paymentId)).some((each) => each.id === id);
}
