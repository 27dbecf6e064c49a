import type { GiverProof } from '#common/giving/api/gift-access.ts';
import type { GiftState } from '#common/giving/api/giving.ts';
import { advancePayment } from '#server/payments/core/advance-payment.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { withEarlierChecked } from '#server/payments/core/check-earlier-attempts.ts';
import { followPayment, type Wait } from '#server/payments/core/follow-payment.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { recoverIfLost } from '#server/payments/core/recovery/recover-payment.ts';
import { sendAttempt } from '#server/payments/core/send-attempt.ts';
import { submitCode } from '#server/payments/core/submit-code.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import type { Caller } from '#server/platform/principal.ts';
import {
  describeBarred,
  describeGift,
  viewGift,
  withoutGiverDetails,
} from '../core/describe-gift.ts';
import { findBarredGift, getGiftPayment, giftNotFound } from '../core/gift-store.ts';
import { isGiver } from './gift-access.ts';

export async function verifyGift(
  ctx: PaymentContext,
  asked: GiverProof & { reference: string },
  caller: Caller,
  wait?: Wait,
): Promise<GiftState> {
  const reference = asked.reference.toUpperCase();
  const viewerId = caller.principal?.user._id;
  const view = await followPayment(
    ctx,
    reference,
    () => viewGift(ctx, 'reference', reference, viewerId),
    wait,
  );
  if (view) {
    const own = await isGiver(ctx, reference, asked, caller, view.gift);
    return own ? view.state : withoutGiverDetails(view.state);
  }
  const barred = await findBarredGift(ctx.db, 'reference', reference);
  if (!barred) throw (await isRecovering(ctx.db)) ? new ApiError('unavailable') : giftNotFound();
  return describeBarred(barred);
}

/** Whoever follows a gift's link and taps is present. */
export async function resumeGift(
  ctx: PaymentContext,
  reference: string,
  asked: Omit<PaymentRequest, 'payerPresent'>,
): Promise<GiftState> {
  await recoverIfLost(ctx, () => reference.toUpperCase());
  const payment = await getGiftPayment(ctx.db, reference);
  const paymentRequest = await withEarlierChecked(ctx, payment, { ...asked, payerPresent: true });
  const claim = await inTransaction(ctx, (tx) => advancePayment(tx, payment.id, paymentRequest));
  if (claim) await sendAttempt(ctx, claim);
  return describeGift(ctx, payment.id);
}

export async function submitGiftCode(
  ctx: PaymentContext,
  reference: string,
  code: string,
): Promise<GiftState> {
  const { id } = await getGiftPayment(ctx.db, reference);
  await submitCode(ctx, id, code);
  return describeGift(ctx, id);
}
