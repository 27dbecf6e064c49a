import type { Refund, Transaction, World } from '../world.ts';
import { Refusal } from './replies.ts';
import { sendWebhook } from './webhooks.ts';

const FIRST_ID = 9_000_000;

export function refundedOf(world: World, transaction: Transaction): number {
  return world.refunds
    .filter((refund) => refund.transactionId === transaction.id)
    .reduce((total, refund) => total + refund.amount, 0);
}

/** Refunds a payment and finishes the refund at once, as if from Paystack's dashboard. */
export async function refundPayment(
  world: World,
  transaction: Transaction,
  amount: number,
): Promise<Refund> {
  const refunded = refundedOf(world, transaction) + amount;
  if (transaction.paidAt === null || refunded > transaction.amount) {
    throw new Refusal(400, 'Total refund amount cannot exceed original transaction amount');
  }
  const { id: transactionId, currency, reference } = transaction;
  const id = FIRST_ID + world.refunds.length;
  const made: Refund = { id, transactionId, amount, currency, status: 'processed' };
  world.refunds.push(made);
  if (refunded === transaction.amount) transaction.status = 'reversed';
  // The event has no id, and its amount is a string.
  await sendWebhook(world, 'refund.processed', {
    status: made.status,
    transaction_reference: reference,
    refund_reference: null,
    amount: String(amount),
    currency,
  });
  return made;
}
