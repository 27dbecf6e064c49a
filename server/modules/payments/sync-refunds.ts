import { eq } from 'drizzle-orm';
import { sum } from '#common/money/split.ts';
import { inTransaction } from '../../context.ts';
import type { GatewayRefund } from '../../providers/gateway.ts';
import { callGateway } from '../limits/call-gateway.ts';
import { recordGivenBack } from './owed-back.ts';
import { getAttempt, lockPayment, updatePayment } from './payment-store.ts';
import type { PaymentContext, PaymentTx } from './purpose.ts';
import { refunds, type Attempt } from './tables.ts';

async function recordRefund(tx: PaymentTx, attempt: Attempt, found: GatewayRefund): Promise<void> {
  const payment = await lockPayment(tx.db, attempt.paymentId);
  const known = await tx.db
    .select()
    .from(refunds)
    .where(eq(refunds.attemptReference, attempt.reference));
  if (known.some((refund) => refund.gatewayRefundId === found.refundId)) return;

  const { amountMinor } = found;
  const paidMinor = attempt.paidMinor ?? 0;
  const refundedMinor = sum(known.map((refund) => refund.amountMinor)) + amountMinor;
  if (refundedMinor > paidMinor) throw new Error('The gateway refunded more than was paid');
  const id = tx.ids.uuid();
  await tx.db.insert(refunds).values({
    id,
    attemptReference: attempt.reference,
    gatewayRefundId: found.refundId,
    amountMinor,
    createdAt: tx.clock.now(),
  });

  const refund = { source: `refund:${id}`, amountMinor };
  if (attempt.state === 'owed_back') {
    await recordGivenBack(tx, payment, attempt, refund, refundedMinor === paidMinor);
    return;
  }
  const status = refundedMinor >= payment.amountMinor ? 'refunded' : 'success';
  const changed = await updatePayment(tx.db, payment, { status, refundedMinor });
  await tx.purposes[payment.purpose].refunded(tx, changed, refund);
}

/**
 * Posts each refund of an attempt that the gateway has finished, such as one made in its
 * dashboard. Gives false if the gateway could not be asked.
 */
export async function syncRefunds(ctx: PaymentContext, reference: string): Promise<boolean> {
  const attempt = await getAttempt(ctx.db, reference);
  const { transactionId } = attempt;
  if (transactionId === null) return false;
  const answer = await callGateway(ctx, 'refunds', 'urgent', (gateway) =>
    gateway.listRefunds(transactionId),
  );
  if (answer.kind !== 'ok') return false;
  for (const found of answer.value.filter((refund) => refund.processed)) {
    await inTransaction(ctx, (tx) => recordRefund(tx, attempt, found));
  }
  return true;
}
