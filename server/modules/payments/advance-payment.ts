import type { MethodInput } from '#common/api/giving.ts';
import { addMs } from '#common/durations.ts';
import { ApiError } from '../../api-error.ts';
import { getPayableChurch } from '../churches/find-church.ts';
import { addressKey } from '../limits/address-key.ts';
import { refuseAbuse } from './abuse-limits.ts';
import { canBeSent, CLAIM_MS, GATEWAY_DOWN_RETRY_MS, isLivePrompt } from './attempt-rules.ts';
import { cancelPayment } from './cancel-payment.ts';
import { addAttempt, LAPSE_AFTER_MS } from './open-payment.ts';
import { readMethod } from './payment-method.ts';
import {
  currentAttempt,
  isSettled,
  lockPayment,
  moveAttempt,
  setStatus,
  updatePayment,
} from './payment-store.ts';
import type { PaymentTx } from './purpose.ts';
import type { Claim } from './send-attempt.ts';
import type { Attempt, Payment } from './tables.ts';

/** What a payer's device asks of a payment. */
export interface Advance {
  /** Defaults to the current one. A higher number is a tap on Try again. */
  attemptNumber?: number;
  /** Defaults to that of the current attempt. */
  method?: MethodInput;
  payerPresent: boolean;
  address: string;
  /** The gateway could not say whether an earlier attempt was paid, so no new one may go to it. */
  inDoubt?: boolean;
}

async function claim(
  tx: PaymentTx,
  payment: Payment,
  attempt: Attempt,
  { method, address }: Advance,
): Promise<Claim> {
  const now = tx.clock.now();
  const { subaccountCode } = await getPayableChurch(tx.db, payment.churchId);
  // What the gateway has never seen may still change. What it may have seen is resent as it was.
  const fresh = attempt.sentAt === null && {
    ...(method && readMethod(method, payment.currency)),
    addressKey: addressKey(tx.config, address),
    subaccountCode,
  };
  if (fresh) await refuseAbuse(tx, { ...attempt, ...fresh });
  const claimedUntil = addMs(now, CLAIM_MS);
  const claimed = await moveAttempt(tx, payment, attempt, {
    ...fresh,
    state: 'sending',
    reason: null,
    retryAt: null,
    sentAt: now,
    claimedUntil,
    nextCheckAt: claimedUntil,
  });
  return { payment, attempt: claimed, before: attempt };
}

/**
 * Decides, under the payment's lock, whether anything should go to the gateway. If so, the
 * attempt is claimed: commit, and then pass the claim to `sendAttempt`.
 */
export async function advancePayment(
  tx: PaymentTx,
  paymentId: string,
  advance: Advance,
): Promise<Claim | null> {
  const now = tx.clock.now();
  let payment = await lockPayment(tx.db, paymentId);
  const { attemptNumber = payment.attemptNumber, method, payerPresent, address } = advance;
  if (isSettled(payment) || attemptNumber < payment.attemptNumber) return null;
  if (payment.status === 'awaiting_giver' && payment.lapsesAt <= now) {
    await cancelPayment(tx, paymentId, 'lapsed');
    return null;
  }

  let attempt = await currentAttempt(tx.db, payment);
  if (attemptNumber > payment.attemptNumber) {
    if (isLivePrompt(attempt)) throw new ApiError('payment_in_progress', { field: 'attempt' });
    const lapsesAt = addMs(now, LAPSE_AFTER_MS);
    payment = await updatePayment(tx.db, payment, { attemptNumber, lapsesAt });
    const nextMethod = method ? readMethod(method, payment.currency) : attempt;
    attempt = await addAttempt(tx, payment, nextMethod, address);
    if (!payerPresent) await setStatus(tx, payment, 'awaiting_giver', null);
  }
  if (payerPresent && advance.inDoubt && attempt.state === 'resting') {
    const retryAt = addMs(now, GATEWAY_DOWN_RETRY_MS);
    await moveAttempt(tx, payment, attempt, { reason: 'gateway_unavailable', retryAt });
    return null;
  }
  return payerPresent && canBeSent(attempt, now) ? claim(tx, payment, attempt, advance) : null;
}
