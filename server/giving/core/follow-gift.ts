import type { GiftState } from '#common/giving/api/giving.ts';
import { advancePayment } from '#server/payments/core/advance-payment.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { withEarlierChecked } from '#server/payments/core/check-earlier-attempts.ts';
import { findPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { recoverIfLost } from '#server/payments/core/recovery/recover-payment.ts';
import { refreshPayment } from '#server/payments/core/refresh-payment.ts';
import { sendAttempt } from '#server/payments/core/send-attempt.ts';
import { submitCode } from '#server/payments/core/submit-code.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { describeBarred, describeGift } from './describe-gift.ts';
import { findBarredGift } from './gift-store.ts';

export function giftNotFound(): ApiError {
  return new ApiError('gift_not_found', { field: 'reference' });
}

/** A payment for anything else is not opened by its reference. */
async function findGiftPayment(db: Db, reference: string): Promise<Payment | undefined> {
  const payment = await findPayment(db, reference);
  return payment?.purpose === 'gift' ? payment : undefined;
}

export async function getGiftPayment(db: Db, reference: string): Promise<Payment> {
  const payment = await findGiftPayment(db, reference.toUpperCase());
  if (!payment) throw giftNotFound();
  return payment;
}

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
  wish: Omit<PaymentRequest, 'payerPresent'>,
): Promise<GiftState> {
  await recoverIfLost(ctx, () => reference.toUpperCase());
  const payment = await getGiftPayment(ctx.db, reference);
  const advance = await withEarlierChecked(ctx, payment, { ...wish, payerPresent: true });
  const claim = await inTransaction(ctx, (tx) => advancePayment(tx, payment.id, advance));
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
