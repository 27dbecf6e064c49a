import { wasPaid } from '#common/payments/status.ts';
import { readAhead } from '#server/platform/db/lookup.ts';
import type { GatewayReceipt } from '#server/providers/gateway.ts';
import { tookMoney } from './attempt-rules.ts';
import { refundDuplicatePayment } from './duplicate-payments.ts';
import { recordOwedBack } from './owed-back.ts';
import { lockAttempt, moveAttempt, updateAttempt, updatePayment } from './payment-store.ts';
import { purposeFor, type PaymentTx } from './purpose.ts';
import { keepMethod } from './saved-methods.ts';
import type { Attempt, Payment } from './tables/payments.ts';

/** The payer may be charged more than we asked only by the fee, where the gateway passes it on. */
function matches(payment: Payment, receipt: GatewayReceipt): boolean {
  const surplusMinor = receipt.paidMinor - payment.amountMinor;
  return (
    receipt.currency === payment.currency &&
    receipt.requestedMinor === payment.amountMinor &&
    surplusMinor >= 0 &&
    surplusMinor <= receipt.feeMinor
  );
}

/** Saves what paid, if its owner asked for that. Gives the id of a card that is now saved. */
async function keepIfAsked(
  tx: PaymentTx,
  attempt: Attempt,
  { card }: GatewayReceipt,
): Promise<string | null> {
  const { keepFor, phone, network, savedCardId } = attempt;
  if (keepFor === null || savedCardId !== null) return savedCardId;
  if (card) return keepMethod(tx, keepFor, { card, wallet: null });
  if (phone && network) await keepMethod(tx, keepFor, { card: null, wallet: { phone, network } });
  return null;
}

/**
 * The one way that a payment finishes. Safe to repeat and to race. It wins over failed and
 * cancelled, and money that cannot be counted is recorded as owed back, never dropped.
 */
export async function completeAttempt(
  tx: PaymentTx,
  asked: Attempt,
  receipt: GatewayReceipt,
  { recovered = false } = {},
): Promise<void> {
  const { reference } = asked;
  await readAhead(tx.db, () => [
    lockAttempt(tx.db, asked),
    ...Object.values(tx.purposes).flatMap((purpose) => purpose.readsWhenPaid?.(tx, asked) ?? []),
  ]);
  const { payment, attempt } = await lockAttempt(tx.db, asked);
  if (tookMoney(attempt)) {
    if (attempt.nextCheckAt !== null) await updateAttempt(tx.db, attempt, { nextCheckAt: null });
    return;
  }

  const now = tx.clock.now();
  const { transactionId, channel, requestedMinor, paidMinor, feeMinor } = receipt;
  const paidAt = receipt.paidAt && receipt.paidAt < now ? receipt.paidAt : now;
  const facts = {
    transactionId,
    channel,
    requestedMinor,
    paidMinor,
    feeMinor,
    paidAt,
    paidCurrency: receipt.currency,
    gatewayText: null,
    claimedUntil: null,
    nextCheckAt: null,
    uncompared: true,
  };
  const method = channel === 'mobile_money' || channel === 'card' ? channel : attempt.method;
  const proceeds = { source: `attempt:${reference}`, paidAt, paidMinor, feeMinor, method };

  const second = wasPaid(payment.status);
  if (second || !matches(payment, receipt)) {
    const reason = second ? null : 'amount_mismatch';
    const owed = await moveAttempt(tx, payment, attempt, { ...facts, state: 'owed_back', reason });
    const kind = second ? 'paid_twice' : 'amount_mismatch';
    await recordOwedBack(tx, payment, { ...proceeds, reference, currency: receipt.currency }, kind);
    if (second) await refundDuplicatePayment(tx, payment, owed);
    return;
  }
  const savedCardId = await keepIfAsked(tx, attempt, receipt);
  await updateAttempt(tx.db, attempt, { ...facts, savedCardId, state: 'paid', reason: null });
  const paid = await updatePayment(tx.db, payment, { status: 'success', reason: null });
  const { phone, confirmedByPhone } = attempt;
  await purposeFor(tx, payment).paid(tx, paid, { ...proceeds, phone, confirmedByPhone, recovered });
}
