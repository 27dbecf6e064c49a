import type { GiftState } from '#common/giving/api/giving.ts';
import { checkWatchedAttempts } from '#server/payments/core/check-earlier-attempts.ts';
import { cancelPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import type { Caller } from '#server/platform/principal.ts';
import { describeBarred, describeGift } from '../core/describe-gift.ts';
import {
  dialCorrelationIdOf,
  findBarredGift,
  findGift,
  getGiftPayment,
  lockDialCorrelation,
} from '../core/gift-store.ts';
import { barredGifts, type BarredGift } from '../core/tables/gifts.ts';
import { adoptDialledGift, type Arrival } from './adopt-gift.ts';
import { recoverGiftIfLost, referenceOfGiftId, assertSameCaller } from './gift-identity.ts';

async function barGiftId(
  tx: PaymentTx,
  deviceGiftId: string,
  { address }: Caller,
): Promise<BarredGift> {
  const known = await findBarredGift(tx.db, 'deviceGiftId', deviceGiftId);
  if (known) return known;
  const { ids, clock } = tx;
  const row = {
    deviceGiftId,
    id: ids.uuid(),
    reference: referenceOfGiftId(deviceGiftId),
    dialCorrelationId: dialCorrelationIdOf(deviceGiftId),
    createdAt: clock.now(),
  };
  await recordAudit(tx, { action: 'gift.barred', subjectId: row.id, address });
  return onlyRow(await tx.db.insert(barredGifts).values(row).returning());
}

export async function cancelByReference(
  ctx: PaymentContext,
  reference: string,
  { address }: Caller,
): Promise<GiftState> {
  const payment = await getGiftPayment(ctx.db, reference);
  const { id, churchId, personId } = payment;
  const cancelled = await inTransaction(ctx, async (tx) => {
    if (!(await cancelPayment(tx, id, 'cancelled_by_giver'))) return false;
    const change = { before: { status: payment.status }, after: { status: 'cancelled' } };
    const who = { personId, address };
    await recordAudit(tx, { action: 'gift.cancelled', subjectId: id, churchId, ...who, ...change });
    return true;
  });
  // If it was paid a moment ago, the giver should hear that now, before giving another way.
  if (cancelled) await checkWatchedAttempts(ctx, id);
  return describeGift(ctx, id);
}

/**
 * The gift may still be on its way to us, so an id that we have not seen is barred. One who paid
 * it by dialling may well say that they gave another way, and still gets it in their history.
 */
export async function cancelByDeviceId(
  ctx: PaymentContext,
  arrival: Arrival,
  caller: Caller,
): Promise<GiftState> {
  const { gift_id: deviceGiftId } = arrival;
  await recoverGiftIfLost(ctx, deviceGiftId);
  const found = await inTransaction(ctx, async (tx) => {
    await lockDialCorrelation(tx.db, dialCorrelationIdOf(deviceGiftId));
    return (
      (await findGift(tx.db, deviceGiftId)) ??
      (await adoptDialledGift(tx, arrival, undefined, caller)) ??
      barGiftId(tx, deviceGiftId, caller)
    );
  });
  if ('status' in found) assertSameCaller(found, caller);
  return 'status' in found
    ? cancelByReference(ctx, found.reference, caller)
    : describeBarred(found);
}
