import { MAX_ATTEMPTS } from '#common/payments/status.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { callGateway, readEveryPage, type Priority } from '#server/platform/limits/call-gateway.ts';
import type { GatewayAnswer, GatewayTransaction } from '#server/providers/gateway.ts';
import { completeAttempt } from '../complete-attempt.ts';
import { payBackIdOf } from '../duplicate-payments.ts';
import { raiseFlag } from '../owed-back.ts';
import { attemptReference, findAttempt } from '../payment-store.ts';
import type { PaymentContext, PaymentTx } from '../purpose.ts';
import { recordFinding } from '../record-finding.ts';
import { syncRefunds } from '../sync-refunds.ts';
import { openRecord } from './charge-record.ts';
import { countMissing, noteLoss } from './reconciliation-store.ts';
import { reopenAttempt } from './reopen-attempt.ts';

/** An attempt that never reached the gateway leaves a gap in the numbers. We look past this many in a row. */
const GAP = 2;
const DONE = { kind: 'ok', value: null } as const;
type Outcome = GatewayAnswer<null>;

/** Brings back transactions of one payment, the latest first, and finishes them in the order given. */
async function restoreTransactions(
  tx: PaymentTx,
  transactions: GatewayTransaction[],
): Promise<void> {
  const reopened = new Set<string>();
  const lost = transactions
    .flatMap((found) => {
      const record = openRecord(tx.config, found);
      return record ? { found, record } : [];
    })
    .toSorted((one, other) => other.record.attempt.number - one.record.attempt.number);
  for (const { found, record } of lost) {
    if ((await findAttempt(tx.db, found.reference))?.sentAt) continue;
    await noteLoss(tx);
    if (!(await reopenAttempt(tx, record, found.createdAt ?? tx.clock.now()))) continue;
    reopened.add(found.reference);
    await countMissing(tx.db, found.progress.state === 'paid');
  }

  for (const { reference, progress } of transactions) {
    const attempt = await findAttempt(tx.db, reference);
    const recovered = reopened.has(reference);
    if (progress.state !== 'paid') {
      if (attempt && recovered) await recordFinding(tx, attempt, progress, 'check');
    } else if (attempt) {
      await completeAttempt(tx, attempt, progress.receipt, { recovered });
    } else {
      // It belongs to no church's books, but staff must know.
      const { paidMinor: amountMinor, currency } = progress.receipt;
      await raiseFlag(tx, { reference, kind: 'unknown_reference', amountMinor, currency });
    }
  }
}

/** Of two payments for one thing, the one that we have paid back must come second again. */
async function inOrderOfPaying(
  ctx: PaymentContext,
  transactions: GatewayTransaction[],
  priority: Priority,
): Promise<GatewayAnswer<GatewayTransaction[]>> {
  const paid = transactions.flatMap((found) =>
    found.progress.state === 'paid' ? { found, ...found.progress.receipt } : [],
  );
  const ranks = new Map<GatewayTransaction, number>();
  for (const { found, transactionId, paidAt } of paid.length > 1 ? paid : []) {
    const refunds = await readEveryPage(ctx, 'refunds', priority, (gateway, page) =>
      gateway.listRefunds(transactionId, page),
    );
    if (refunds.kind !== 'ok') return refunds;
    const paidBack = refunds.value.some(({ note }) => note === payBackIdOf(found.reference));
    ranks.set(found, paidBack ? Number.MAX_SAFE_INTEGER : (paidAt?.getTime() ?? 0));
  }
  const rankOf = (found: GatewayTransaction): number => ranks.get(found) ?? 0;
  return { kind: 'ok', value: transactions.toSorted((one, other) => rankOf(one) - rankOf(other)) };
}

async function importTransactions(
  ctx: PaymentContext,
  transactions: GatewayTransaction[],
  priority: Priority,
): Promise<Outcome> {
  if (transactions.length === 0) return DONE;
  const ordered = await inOrderOfPaying(ctx, transactions, priority);
  if (ordered.kind !== 'ok') return ordered;
  await inTransaction(ctx, (tx) => restoreTransactions(tx, ordered.value));
  for (const { reference, progress } of transactions) {
    const reversed = progress.state === 'paid' && progress.receipt.reversed;
    if (reversed && (await findAttempt(ctx.db, reference)))
      await syncRefunds(ctx, reference, priority);
  }
  return DONE;
}

/** Asks the gateway for each attempt that a payment may have had, and brings back what we lack. */
export async function recoverPayment(
  ctx: PaymentContext,
  reference: string,
  priority: Priority,
  knownNumber = 1,
): Promise<Outcome> {
  const transactions: GatewayTransaction[] = [];
  let last = knownNumber + GAP;
  for (let number = 1; number <= Math.min(last, MAX_ATTEMPTS); number += 1) {
    const answer = await callGateway(ctx, 'verify', priority, (gateway) =>
      gateway.verify(attemptReference({ reference }, number)),
    );
    if (answer.kind === 'not_found') continue;
    if (answer.kind !== 'ok') return answer;
    transactions.push(answer.value);
    last = Math.max(last, number + 1 + GAP);
  }
  return importTransactions(ctx, transactions, priority);
}

/** Brings back a transaction that a webhook or a payout names and we do not know, or else flags its money. */
export async function recoverReference(
  ctx: PaymentContext,
  reference: string,
  priority: Priority,
): Promise<Outcome> {
  const answer = await callGateway(ctx, 'verify', priority, (gateway) => gateway.verify(reference));
  if (answer.kind !== 'ok') return answer.kind === 'not_found' ? DONE : answer;
  const record = openRecord(ctx.config, answer.value);
  return record
    ? recoverPayment(ctx, record.payment.reference, priority, record.attempt.number)
    : importTransactions(ctx, [answer.value], priority);
}

/** The same for one from the gateway's list. That is newest first, so a first attempt has no later one left. */
export function recoverListed(
  ctx: PaymentContext,
  listed: GatewayTransaction,
  priority: Priority,
): Promise<Outcome> {
  const whole =
    listed.progress.state !== 'needs_verifying' &&
    openRecord(ctx.config, listed)?.attempt.number === 1;
  return whole
    ? importTransactions(ctx, [listed], priority)
    : recoverReference(ctx, listed.reference, priority);
}

/**
 * Call before a request acts on a payment. While rows may be missing, it asks the gateway about this one first,
 * so that payers need not wait for the whole recovery. Gives whether they may be missing.
 */
export async function recoverIfLost(
  ctx: PaymentContext,
  reference: () => string | Promise<string>,
): Promise<boolean> {
  if (!(await isRecovering(ctx.db))) return false;
  const outcome = await recoverPayment(ctx, await reference(), 'urgent');
  if (outcome.kind !== 'ok') throw new ApiError('gateway_unavailable');
  return true;
}
