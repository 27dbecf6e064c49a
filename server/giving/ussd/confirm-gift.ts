import { getPayableChurch } from '#server/churches/core/find-church.ts';
import { assertWithinAbuseLimits } from '#server/payments/core/abuse-limits.ts';
import { addNextAttempt } from '#server/payments/core/advance-payment.ts';
import {
  attemptReference,
  findPayment,
  getAttempt,
  lockPayment,
} from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import type { Attempt } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { enqueueJob } from '#server/platform/jobs/jobs.ts';
import { getGiftWithLines, lockDialCorrelation, updateGift } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';
import {
  totalOf,
  type Confirming,
  type Dialler,
  type Ending,
  type Order,
} from '../core/ussd-steps.ts';
import { digestGiftTerms, giftIdOfDial, referenceOfGiftId } from '../give/gift-identity.ts';
import { recordGift } from '../give/record-gift.ts';
import { AFTER_SESSION_MS, CHARGE_QUEUE, dialledBy, dialRefusal } from './dialled-charges.ts';
import { recallDialler, rememberDialler } from './diallers.ts';
import { requestOf, wasStillToPay } from './orders.ts';
import { findTiedGift } from './tied-gifts.ts';

async function giftIdFor(tx: PaymentTx, order: Order, tied: Confirming['tied']): Promise<string> {
  const id = tied && giftIdOfDial(tied.tie, digestGiftTerms(requestOf(order)));
  // A string that differs only in its fee is another gift.
  return id && !(await findPayment(tx.db, referenceOfGiftId(id))) ? id : tx.ids.uuid();
}

async function recordOrder(
  tx: PaymentTx,
  dialler: Dialler,
  { order, tied }: Confirming,
): Promise<Attempt> {
  const { phone, network, language } = dialler;
  const asked = dialledBy(phone, network);
  const request = {
    ...requestOf(order),
    gift_id: await giftIdFor(tx, order, tied),
    method: asked.method,
    attempt: 1,
    giver_present: false,
    giver: { phone, member_number: order.memberNumber ?? undefined },
  };
  const paymentRequest = { ...asked, payerPresent: false };
  const { gift } = await recordGift(tx, request, {
    language,
    paymentRequest,
    dialCorrelationId: tied?.tie,
  });
  return getAttempt(tx.db, attemptReference(gift, 1));
}

/** Always a new attempt, so that whatever the outbox sends for an earlier one finds it overtaken. */
async function addDialledAttempt(
  tx: PaymentTx,
  { phone, network }: Dialler,
  giftId: string,
): Promise<Attempt | Ending> {
  const payment = await lockPayment(tx.db, giftId);
  const obstacle = await dialRefusal(tx, payment);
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

/**
 * One whose prompt is slow, or was missed, often enters the same gift again. A gift from an outbox
 * is never taken for it, since that may be a member's, and the phone a borrowed one.
 */
async function findUnpaidDuplicate(
  tx: PaymentTx,
  { key, dialledAt }: Dialler,
  order: Order,
): Promise<Gift | undefined> {
  const lastGiftId = (await recallDialler(tx, key))?.lastGiftId;
  if (!lastGiftId) return undefined;
  const { gift } = await getGiftWithLines(tx.db, lastGiftId);
  const same =
    gift.dialCorrelationId === null &&
    gift.terms === digestGiftTerms(requestOf(order)) &&
    gift.givingMinor + gift.coveredFeeMinor === totalOf(order) &&
    gift.memberNumber === order.memberNumber &&
    gift.anonymous === order.anonymous;
  return same && wasStillToPay(gift, dialledAt) ? gift : undefined;
}

async function attemptFor(
  tx: PaymentTx,
  dialler: Dialler,
  step: Confirming,
): Promise<Attempt | Ending> {
  const { order, tied } = step;
  const giftId = tied
    ? undefined
    : (step.giftId ?? (await findUnpaidDuplicate(tx, dialler, order))?.id);
  if (giftId !== undefined) return addDialledAttempt(tx, dialler, giftId);
  if (!tied) return recordOrder(tx, dialler, step);

  // The outbox may have got through while the giver was reading.
  await lockDialCorrelation(tx.db, tied.tie);
  const found = await findTiedGift(tx.db, tied);
  // While rows are missing, the outbox may have sent it and paid it under a reference that no dial string leads to.
  if (found === null)
    return (await isRecovering(tx.db)) ? 'maintenance' : recordOrder(tx, dialler, step);
  if (typeof found === 'string') return found;
  // It may have come with a higher fee than the one on the screen.
  const { id, givingMinor, coveredFeeMinor } = found.gift;
  return givingMinor + coveredFeeMinor > totalOf(order)
    ? 'repriced'
    : addDialledAttempt(tx, dialler, id);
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
      await assertWithinAbuseLimits(tx, attempt);
      await rememberDialler(tx, dialler, attempt.paymentId);
      await enqueueJob(tx.db, CHARGE_QUEUE, attempt.reference, AFTER_SESSION_MS);
      return 'confirmed';
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return error.body.code === 'too_many_attempts' ? 'limited' : 'changed';
  }
}
