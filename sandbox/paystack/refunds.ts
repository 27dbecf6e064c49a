import type { Refund, Transaction, World } from '../world.ts';
import { refundable } from './history.ts';
import { byId, refundData, Refusal, transactionData } from './replies.ts';
import { sendWebhook } from './webhooks.ts';

const FIRST_ID = 9_000_000;

export function refundedOf(
  world: World,
  transaction: Transaction,
  among = ['processed', 'pending', 'needs-attention'],
): number {
  return world.refunds
    .filter((refund) => refund.transactionId === transaction.id && among.includes(refund.status))
    .reduce((total, refund) => total + refund.amount, 0);
}

export function openRefund(
  world: World,
  transaction: Transaction,
  amount: number,
  links: Pick<Refund, 'merchantNote' | 'disputeId'> = {},
): Refund {
  if (!Number.isInteger(amount) || amount < 1) throw new Refusal(400, 'Invalid Amount Sent');
  if (transaction.paidAt === null || refundedOf(world, transaction) + amount > transaction.amount) {
    throw new Refusal(400, 'Total refund amount cannot exceed original transaction amount');
  }
  const { id: transactionId, currency } = transaction;
  const refund: Refund = {
    ...links,
    id: FIRST_ID + world.refunds.length,
    transactionId,
    amount,
    currency,
    status: 'pending',
    createdAt: world.now().toISOString(),
  };
  world.refunds.push(refund);
  return refund;
}

export async function moveRefund(
  world: World,
  refund: Refund,
  status: Refund['status'],
): Promise<void> {
  if (refund.status === 'processed' || refund.status === 'failed') return;
  const transaction = byId(refundable(world), refund.transactionId, 'Transaction');
  refund.status = status;
  if (status === 'processed' && world.controls.refundPayer === 'subaccount')
    refund.toDeduct = refund.amount;
  if (refundedOf(world, transaction, ['processed']) === transaction.amount)
    transaction.status = 'reversed';

  // The event has no id, and its amount is a string.
  await sendWebhook(world, `refund.${status}`, {
    status,
    transaction_reference: transaction.reference,
    refund_reference: null,
    amount: String(refund.amount),
    currency: refund.currency,
  });
}

/** Refunds a payment and finishes the refund at once, as if from Paystack's dashboard. */
export async function refundPayment(
  world: World,
  transaction: Transaction,
  amount: number,
): Promise<Refund> {
  const refund = openRefund(world, transaction, amount);
  await moveRefund(world, refund, 'processed');
  return refund;
}

/** As at Paystack, a repeat makes a second refund, and the reply says `pending` whatever follows. */
export function createRefund(world: World, body: Record<string, unknown>): object {
  const transaction = refundable(world).find(
    (each) => each.reference === body.transaction || each.id === Number(body.transaction),
  );
  if (!transaction) throw new Refusal(400, 'Transaction not found', 'transaction_not_found');
  const merchantNote = typeof body.merchant_note === 'string' ? body.merchant_note : undefined;
  const refund = openRefund(world, transaction, Number(body.amount ?? transaction.amount), {
    merchantNote,
  });
  const queued = { ...refundData(refund), transaction: transactionData(transaction) };
  void moveRefund(world, refund, world.controls.refunds);
  return queued;
}
