import type { GiftState } from '#common/giving/api/giving.ts';
import { advancePayment } from '#server/payments/core/advance-payment.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { refreshPayment } from '#server/payments/core/check-attempt.ts';
import { withEarlierChecked } from '#server/payments/core/check-earlier-attempts.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { recoverIfLost } from '#server/payments/core/recovery/recover-payment.ts';
import { sendAttempt } from '#server/payments/core/send-attempt.ts';
import { submitCode } from '#server/payments/core/submit-code.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { describeBarred, describeGift } from '../core/describe-gift.ts';
import {
  findBarredGift,
  findGiftPayment,
  getGiftPayment,
  giftNotFound,
} from '../core/gift-store.ts';

export async function verifyGift(
  ctx: PaymentContext,
  typed: string,
  viewerId?: string,
): Promise<GiftState> {
  const reference = typed.toUpperCase();
  const payment = await findGiftPayment(ctx.db, reference);
  if (payment) {
    await refreshPayment(ctx, payment);
    return describeGift(ctx, payment.id, viewerId);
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
