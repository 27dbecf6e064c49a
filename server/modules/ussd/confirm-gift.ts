import { ApiError } from '../../api-error.ts';
import { inTransaction } from '../../context.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { getPayableChurch } from '../churches/find-church.ts';
import { lockTie, updateGift } from '../giving/gift-store.ts';
import { recordGift } from '../giving/record-gift.ts';
import { refuseAbuse } from '../payments/abuse-limits.ts';
import { addNextAttempt } from '../payments/advance-payment.ts';
import { attemptReference, getAttempt, lockPayment } from '../payments/payment-store.ts';
import type { PaymentTx } from '../payments/purpose.ts';
import type { Attempt } from '../payments/tables.ts';
import { AFTER_SESSION_MS, CHARGE_QUEUE, dialledBy, obstacleTo } from './dialled-charges.ts';
import { rememberDialler } from './diallers.ts';
import { requestOf } from './orders.ts';
import type { Confirming, Dialler, Ending } from './steps.ts';
import { findTiedGift } from './tied-gifts.ts';

async function recordOrder(
  tx: PaymentTx,
  dialler: Dialler,
  { order, tied }: Confirming,
): Promise<Attempt> {
  const { phone, network, language } = dialler;
  const wish = dialledBy(phone, network);
  const request = {
    ...requestOf(order),
    gift_id: tx.ids.uuid(),
    method: wish.method,
    attempt: 1,
    giver_present: false,
    giver: { phone, member_number: order.memberNumber ?? undefined },
  };
  const advance = { ...wish, payerPresent: false };
  const gift = await recordGift(tx, request, { language, advance, tie: tied?.tie });
  return getAttempt(tx.db, attemptReference(gift, 1));
}

/** Always a new attempt, so that whatever the outbox sends for an earlier one finds it overtaken. */
async function addDialledAttempt(
  tx: PaymentTx,
  { phone, network }: Dialler,
  giftId: string,
): Promise<Attempt | Ending> {
  const payment = await lockPayment(tx.db, giftId);
  const obstacle = await obstacleTo(tx, payment);
  if (obstacle) return obstacle;

  const { churchId, attemptNumber } = payment;
  await getPayableChurch(tx.db, churchId);
  const { attempt } = await addNextAttempt(tx, payment, {
    ...dialledBy(phone, network),
    payerPresent: false,
    attemptNumber: attemptNumber + 1,
  });
  await updateGift(tx, giftId, { channel: 'ussd', remindAt: tx.clock.now(), remindedTo: null });
  await recordAudit(tx, {
    action: 'gift.confirmed',
    subjectId: giftId,
    churchId,
    after: { channel: 'ussd' },
  });
  return attempt;
}

async function attemptFor(
  tx: PaymentTx,
  dialler: Dialler,
  step: Confirming,
): Promise<Attempt | Ending> {
  const { tied, giftId } = step;
  if (giftId !== undefined) return addDialledAttempt(tx, dialler, giftId);
  if (!tied) return recordOrder(tx, dialler, step);

  // The outbox may have got through while the giver was reading.
  await lockTie(tx.db, tied.tie);
  const found = await findTiedGift(tx.db, tied);
  if (found === null) return recordOrder(tx, dialler, step);
  return typeof found === 'string' ? found : addDialledAttempt(tx, dialler, found.gift.id);
}

/** Records the gift with an attempt at rest, and leaves the gateway to a job. */
export async function confirmGift(
  outer: PaymentTx,
  dialler: Dialler,
  step: Confirming,
): Promise<Ending> {
  try {
    return await inTransaction(outer, async (tx) => {
      const attempt = await attemptFor(tx, dialler, step);
      if (typeof attempt === 'string') return attempt;
      // The job asks again, when there is no screen left to say so on.
      await refuseAbuse(tx, attempt);
      await rememberDialler(tx, dialler, attempt.paymentId);
      await tx.jobs.enqueue(tx.db, CHARGE_QUEUE, attempt.reference, AFTER_SESSION_MS);
      return 'confirmed';
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return error.body.code === 'too_many_attempts' ? 'limited' : 'changed';
  }
}
