import { eq } from 'drizzle-orm';
import type { RefundRequest } from '#common/payments/api/refunds.ts';
import { formatMoneyPlainly } from '#common/platform/money/format-money.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { attemptsOf, lockPayment } from '../core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '../core/purpose.ts';
import {
  holdRefund,
  isDisputed,
  refundableMinorOf,
  refundableOfPart,
  refundsOf,
} from '../core/refund-store.ts';
import { refunds } from '../core/tables/payments.ts';
import { followRefund } from './follow-refund.ts';

export async function assertNotDisputed(db: Db, paymentId: string): Promise<void> {
  if (await isDisputed(db, paymentId)) throw new ApiError('gift_disputed');
}

/** One part of what a payment is for, which a refund is to be taken from. */
interface RefundedPart {
  id: string;
  /** What it has left. It is read under the payment's lock. */
  readLeftMinor(db: Db): Promise<number>;
}

async function reserve(
  tx: PaymentTx,
  paymentId: string,
  request: RefundRequest,
  caller: SignedInCaller,
  part: RefundedPart | undefined,
): Promise<void> {
  const partId = part?.id ?? null;
  const { refund_id: id, amount_minor: amountMinor, reason } = request;
  await lockKey(tx.db, `refund:${id}`);
  const payment = await lockPayment(tx.db, paymentId);
  const [known] = await tx.db.select().from(refunds).where(eq(refunds.id, id));
  const repeated =
    known?.paymentId === paymentId &&
    known.amountMinor === amountMinor &&
    known.partId === partId &&
    // One that came back from the gateway's records has no reason.
    (known.reason ?? reason) === reason;
  if (repeated) return;
  if (known) throw new ApiError('refund_conflict', { field: 'refund_id' });

  const paid = (await attemptsOf(tx.db, paymentId)).find(({ state }) => state === 'paid');
  if (!paid) throw new ApiError('not_refundable');
  await assertNotDisputed(tx.db, paymentId);
  const earlier = await refundsOf(tx.db, paymentId);
  const leftMinor = Math.min(
    refundableMinorOf(payment, paid, earlier),
    part ? refundableOfPart(part.id, await part.readLeftMinor(tx.db), earlier) : Infinity,
  );
  if (amountMinor > leftMinor) {
    const message = `Only ${formatMoneyPlainly(leftMinor, payment.currency)} is left to refund`;
    throw new ApiError('refund_too_large', { details: [{ field: 'amount_minor', message }] });
  }
  await holdRefund(tx, payment, paid, { id, amountMinor, reason, partId }, caller);
}

/** Reserves a refund once, and takes it as far as the gateway allows now. Safe to repeat. */
export async function requestRefund(
  ctx: PaymentContext,
  paymentId: string,
  request: RefundRequest,
  caller: SignedInCaller,
  part?: RefundedPart,
): Promise<void> {
  await inTransaction(ctx, (tx) => reserve(tx, paymentId, request, caller, part));
  await followRefund(ctx, request.refund_id, 'urgent');
}
