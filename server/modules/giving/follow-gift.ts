import type { GiftState } from '#common/api/giving.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { advancePayment } from '../payments/advance-payment.ts';
import type { Advance } from '../payments/attempt-terms.ts';
import { withEarlierChecked } from '../payments/check-earlier-attempts.ts';
import { findPayment } from '../payments/payment-store.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { isRecovering } from '../installation/recovering.ts';
import { recoverIfLost } from '../payments/recovery/recover-payment.ts';
import { refreshPayment } from '../payments/refresh-payment.ts';
import { sendAttempt } from '../payments/send-attempt.ts';
import { submitCode } from '../payments/submit-code.ts';
import type { Payment } from '../payments/tables.ts';
import { describeBarred, describeGift } from './describe-gift.ts';
import { findBarred } from './gift-store.ts';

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
  const barred = await findBarred(ctx.db, 'reference', reference);
  if (!barred) throw (await isRecovering(ctx.db)) ? new ApiError('unavailable') : giftNotFound();
  return describeBarred(barred);
}

/** Whoever follows a gift's link and taps is present. */
export async function resumeGift(
  ctx: PaymentContext,
  reference: string,
  wish: Omit<Advance, 'payerPresent'>,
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
