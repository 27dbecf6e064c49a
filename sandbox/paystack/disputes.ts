import type { Dispute, Transaction, World } from '../world.ts';
import { moveRefund, openRefund, refundedOf } from './refunds.ts';
import { byId, Refusal, transactionData } from './replies.ts';
import { sendWebhook } from './webhooks.ts';

const FIRST_ID = 700_000;
const ANSWER_WITHIN_MS = 48 * 60 * 60 * 1000;

export function disputeData(world: World, dispute: Dispute): object {
  const { id, amount, resolution, dueAt, createdAt } = dispute;
  const transaction = byId(world.transactions, dispute.transactionId, 'Transaction');
  const status = resolution === null ? 'awaiting-merchant-feedback' : 'resolved';
  return {
    id,
    refund_amount: amount,
    currency: transaction.currency,
    status: dispute.archived ? 'archived' : status,
    resolution,
    category: 'chargeback',
    transaction_reference: null,
    transaction: transactionData(transaction),
    dueAt,
    createdAt,
  };
}

export async function openDispute(
  world: World,
  transaction: Transaction,
  amount?: number,
): Promise<void> {
  const left =
    transaction.paidAt === null ? 0 : transaction.amount - refundedOf(world, transaction);
  if (left < (amount ?? 1)) throw new Refusal(400, 'Not that much is left to dispute');
  if (
    world.disputes.some((each) => each.transactionId === transaction.id && each.resolution === null)
  )
    return;
  const now = world.now();
  const dispute: Dispute = {
    id: FIRST_ID + world.disputes.length,
    transactionId: transaction.id,
    amount: amount ?? left,
    resolution: null,
    dueAt: new Date(now.getTime() + ANSWER_WITHIN_MS).toISOString(),
    createdAt: now.toISOString(),
  };
  world.disputes.push(dispute);
  await sendWebhook(world, 'charge.dispute.create', disputeData(world, dispute));
}

/** A lost one is also reported as a refund, so that a client that reverses it twice is found out. */
export async function resolveDispute(
  world: World,
  dispute: Dispute,
  outcome: 'win' | 'lose' | 'archive',
): Promise<void> {
  // No event is documented for archiving.
  if (outcome === 'archive') dispute.archived = true;
  if (dispute.resolution !== null || dispute.archived) return;
  const transaction = byId(world.transactions, dispute.transactionId, 'Transaction');
  const refund =
    outcome === 'lose' && openRefund(world, transaction, dispute.amount, { disputeId: dispute.id });
  dispute.resolution = refund ? 'merchant-accepted' : 'declined';
  await sendWebhook(world, 'charge.dispute.resolve', disputeData(world, dispute));
  if (refund) await moveRefund(world, refund, 'processed');
}
