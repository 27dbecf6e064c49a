import { z } from 'zod';
import { PAYOUT_STATUSES, type Payout, type Transaction, type World } from '../world.ts';
import { refundable } from './history.ts';
import { byId } from './replies.ts';

const FIRST_ID = 3_000_000;

const payoutOrder = z.object({
  /** Else every subaccount that has money waiting. */
  subaccount: z.string().optional(),
  status: z.enum(PAYOUT_STATUSES).default('success'),
  shortBy: z.int().min(0).default(0),
});

function total(amounts: number[]): number {
  return amounts.reduce((all, amount) => all + amount, 0);
}

export function waitingForPayout(world: World): Transaction[] {
  return world.transactions.filter(
    (each) => each.paidAt !== null && each.subaccount !== null && each.payoutId === undefined,
  );
}

/** Holds back what is owed for refunds, as far as the payout goes. */
function deduct(world: World, payout: Payout): void {
  let left = payout.processed - payout.fees - payout.shortBy;
  const payments = refundable(world);
  for (const refund of world.refunds) {
    const amount = Math.min(refund.toDeduct ?? 0, left);
    if (amount <= 0) continue;
    const { subaccount, currency } = byId(payments, refund.transactionId, 'Transaction');
    if (subaccount !== payout.subaccount || currency !== payout.currency) continue;
    refund.toDeduct = (refund.toDeduct ?? 0) - amount;
    left -= amount;
    payout.deductions.push({ refundId: refund.id, amount });
  }
}

/** A payout that fails leaves its payments and deductions for the next. A bank can return one that was paid. */
export function movePayout(world: World, payout: Payout, status: Payout['status']): void {
  if (payout.status === 'failed' || (payout.status === 'success' && status !== 'failed')) return;
  payout.status = status;
  if (status !== 'failed') return;
  for (const id of payout.transactionIds)
    delete byId(world.transactions, id, 'Transaction').payoutId;
  for (const { refundId, amount } of payout.deductions) {
    const refund = byId(world.refunds, refundId, 'Refund');
    refund.toDeduct = (refund.toDeduct ?? 0) + amount;
  }
}

/** Makes a payout for each subaccount and currency. As at Paystack, no webhook says so. */
export function payOut(world: World, wanted: unknown = {}): Payout[] {
  const { subaccount: only, status, shortBy } = payoutOrder.parse(wanted);
  const made: Payout[] = [];
  for (const transaction of waitingForPayout(world)) {
    const { id, subaccount, currency, amount, fees, transactionCharge } = transaction;
    if (subaccount === null || (only !== undefined && only !== subaccount)) continue;
    let payout = made.find((each) => each.subaccount === subaccount && each.currency === currency);
    if (!payout) {
      const date = world.now().toISOString();
      payout = {
        id: FIRST_ID + world.payouts.length,
        subaccount,
        currency,
        status: 'pending',
        transactionIds: [],
        processed: 0,
        fees: 0,
        deductions: [],
        shortBy,
        date,
      };
      made.push(payout);
      world.payouts.push(payout);
    }
    transaction.payoutId = payout.id;
    payout.transactionIds.push(id);
    payout.processed += amount;
    payout.fees += (fees ?? 0) + transactionCharge;
  }
  for (const payout of made) {
    payout.shortBy = Math.min(shortBy, payout.processed - payout.fees);
    deduct(world, payout);
    movePayout(world, payout, status);
  }
  return made;
}

export function paidOutBy({ processed, fees, shortBy, deductions }: Payout): number {
  return processed - fees - shortBy - total(deductions.map((each) => each.amount));
}

export function payoutData(payout: Payout): object {
  const { id, status, currency, processed, fees, shortBy, deductions, date } = payout;
  return {
    id,
    domain: 'test',
    status,
    currency,
    total_processed: processed,
    total_fees: fees,
    total_amount: processed - fees - shortBy,
    effective_amount: paidOutBy(payout),
    deductions: total(deductions.map((each) => each.amount)) || null,
    settlement_date: date,
    createdAt: date,
  };
}
