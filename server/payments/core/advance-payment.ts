import { addMs } from '#common/platform/durations.ts';
import { getPayableChurch } from '#server/churches/core/find-church.ts';
import { hasDied } from '#server/members/core/may-contact.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { assertWithinAbuseLimits } from './abuse-limits.ts';
import {
  canBeSent,
  CLAIM_MS,
  GATEWAY_DOWN_RETRY_MS,
  isAutomatic,
  isLivePrompt,
  tookMoney,
} from './attempt-rules.ts';
import { resolveAttemptTerms, type PaymentRequest } from './attempt-terms.ts';
import { addAttempt, LAPSE_AFTER_MS } from './open-payment.ts';
import {
  attemptsOf,
  cancelPayment,
  currentAttempt,
  isSettled,
  lockPayment,
  moveAttempt,
  setStatus,
  updateAttempt,
  updatePayment,
  type Held,
} from './payment-store.ts';
import { purposeFor, type PaymentTx } from './purpose.ts';
import { sealRecord } from './recovery/charge-record.ts';
import { findCard, isExpired } from './saved-methods.ts';
import type { Claim } from './send-attempt.ts';
import type { Attempt, Payment } from './tables/payments.ts';

async function claim(
  tx: PaymentTx,
  payment: Payment,
  attempt: Attempt,
  paymentRequest: PaymentRequest,
): Promise<Claim | null> {
  const now = tx.clock.now();
  const { payerPresent, owner } = paymentRequest;
  const { subaccountCode } = await getPayableChurch(tx.db, payment.churchId);
  // What the gateway has never seen may still change. What it may have seen is resent as it was.
  const fresh = attempt.sentAt === null && {
    ...(payerPresent && (await resolveAttemptTerms(tx, payment.currency, paymentRequest, attempt))),
    subaccountCode,
  };
  const toSend = { ...attempt, ...fresh };

  const card = await findCard(tx.db, toSend.savedCardId);
  const mayCharge = card && !isExpired(tx, card) && (owner !== undefined || !payerPresent);
  const unusable = toSend.savedCardId !== null && !mayCharge;
  // An unpaid payment has taken money only if that did not match. Its payer is not charged again.
  const taken = attempt.number > 1 && (await attemptsOf(tx.db, payment.id)).some(tookMoney);
  if (taken || unusable) {
    // One that may be with the gateway is left for the sweeper to ask about.
    const reason = taken ? 'amount_mismatch' : 'card_unusable';
    const failure = { state: 'failed', reason, attended: payerPresent } as const;
    if (attempt.state === 'resting') await moveAttempt(tx, payment, attempt, failure);
    return null;
  }
  // A saved card has paid before, so it is no way to test stolen ones.
  if (fresh && !card) await assertWithinAbuseLimits(tx, toSend);

  const claimedUntil = addMs(now, CLAIM_MS);
  const claimed = await moveAttempt(tx, payment, attempt, {
    ...fresh,
    state: 'sending',
    attended: payerPresent,
    reason: null,
    retryAt: null,
    sentAt: now,
    claimedUntil,
    nextCheckAt: claimedUntil,
  });
  const record = await sealRecord(tx, payment, claimed);
  return { payment, attempt: claimed, before: attempt, card, record };
}

async function payerHasDied(tx: PaymentTx, payment: Payment): Promise<boolean> {
  const payer = await purposeFor(tx, payment).payer?.(tx, payment);
  return payer !== undefined && hasDied(tx.db, payer);
}

/** Records a further attempt, at rest. The payment is locked, and has no live one. */
export async function addNextAttempt(
  tx: PaymentTx,
  before: Payment,
  paymentRequest: PaymentRequest & { attemptNumber: number },
): Promise<{ payment: Payment; attempt: Attempt }> {
  const terms = await resolveAttemptTerms(
    tx,
    before.currency,
    paymentRequest,
    await currentAttempt(tx.db, before),
  );
  const lapsesAt = addMs(tx.clock.now(), LAPSE_AFTER_MS);
  const payment = await updatePayment(tx.db, before, {
    attemptNumber: paymentRequest.attemptNumber,
    lapsesAt,
  });
  const attempt = await addAttempt(tx, payment, terms);
  if (paymentRequest.payerPresent) return { payment, attempt };
  await setStatus(tx, payment, 'awaiting_giver', null);
  return { payment: { ...payment, status: 'awaiting_giver', reason: null }, attempt };
}

/**
 * Decides, under the payment's lock, whether anything should go to the gateway. If so, the
 * attempt is claimed: commit, and then pass the claim to `sendAttempt`. Rows that this
 * transaction has only just `opened` need no lock, and are not read again.
 */
export async function advancePayment(
  tx: PaymentTx,
  paymentId: string,
  paymentRequest: PaymentRequest,
  opened?: Held,
): Promise<Claim | null> {
  const now = tx.clock.now();
  let payment = opened?.payment ?? (await lockPayment(tx.db, paymentId));
  const { attemptNumber = payment.attemptNumber, payerPresent } = paymentRequest;
  if (isSettled(payment) || attemptNumber < payment.attemptNumber) return null;
  if (payment.status === 'awaiting_giver' && payment.lapsesAt <= now) {
    await cancelPayment(tx, paymentId, 'lapsed');
    return null;
  }

  let attempt = opened?.attempt ?? (await currentAttempt(tx.db, payment));
  if (attemptNumber > payment.attemptNumber) {
    if (isLivePrompt(attempt)) throw new ApiError('payment_in_progress', { field: 'attempt' });
    ({ payment, attempt } = await addNextAttempt(tx, payment, {
      ...paymentRequest,
      attemptNumber,
    }));
  }
  if (!payerPresent && !isAutomatic(attempt, now)) return null;
  if (!payerPresent && (await payerHasDied(tx, payment))) {
    // It is not charged later either, should the mark turn out to be a mistake.
    await updateAttempt(tx.db, attempt, { unattendedUntil: null });
    return null;
  }
  if (paymentRequest.inDoubt && attempt.state === 'resting') {
    const retryAt = addMs(now, GATEWAY_DOWN_RETRY_MS);
    await moveAttempt(tx, payment, attempt, { reason: 'gateway_unavailable', retryAt });
    return null;
  }
  return canBeSent(attempt, now) && !paymentRequest.inDoubt
    ? claim(tx, payment, attempt, paymentRequest)
    : null;
}
