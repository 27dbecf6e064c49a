import { and, eq, inArray, isNotNull, sql, type SQL } from 'drizzle-orm';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import { deleteMessages } from '#server/messaging/core/remove-messages.ts';
import { cancelPayment, erasePayerContacts } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { eraseRefundReasons } from '#server/payments/core/refund-store.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { isSiblingOf } from './shared-payment.ts';
import { gifts, type Gift } from './tables/gifts.ts';
import { plans } from './tables/recurring.ts';

/** Call when gifts of these plans are credited to another member. */
export async function followCredits(db: Db, planIds: string[]): Promise<void> {
  if (planIds.length === 0) return;
  const latest = sql`(select made.entry_id from gifts made
    where made.plan_id = plans.id and made.entry_id is not null order by made.created_at desc limit 1)`;
  // The caller holds a gift, so waiting for its plan could deadlock. The plan's next gift catches up.
  const free = db
    .select({ id: plans.id })
    .from(plans)
    .where(inArray(plans.id, planIds))
    .for('no key update', { skipLocked: true });
  await db.update(plans).set({ entryId: latest }).where(inArray(plans.id, free));
}

/** Changes some gifts, so that devices fetch them again. Gives them as they were. */
export async function changeGifts(
  tx: LocalContext,
  which: SQL | undefined,
  changes: PgUpdateSetSource<typeof gifts> = {},
): Promise<Pick<Gift, 'id' | 'churchId' | 'entryId' | 'planId'>[]> {
  const found = await tx.db
    .select({
      id: gifts.id,
      churchId: gifts.churchId,
      entryId: gifts.entryId,
      planId: gifts.planId,
    })
    .from(gifts)
    .where(which)
    .orderBy(gifts.id)
    .for('no key update');
  for await (const batch of inBatches(idsOf(found)))
    await tx.db
      .update(gifts)
      .set({ ...changes, changedAt: tx.clock.now() })
      .where(and(inArray(gifts.id, batch), which));
  if ('entryId' in changes)
    await followCredits(tx.db, [...new Set(found.flatMap(({ planId }) => planId ?? []))]);
  return found;
}

/** Brings the other gifts of a payment into step with its first. An ordinary gift has none, and costs no query. */
export async function changeSiblings(
  tx: LocalContext,
  first: Gift,
  changes: Partial<Gift>,
): Promise<void> {
  if (first.sharedPaymentId !== null) await changeGifts(tx, isSiblingOf(first), changes);
}

export async function setPostedDay(db: Db, giftIds: string[], postedDay: string): Promise<void> {
  await db.update(gifts).set({ postedDay }).where(inArray(gifts.id, giftIds));
}

/** Gifts keep their amounts, days and references, and lose all that points to a person. */
export async function eraseGiver(tx: PaymentTx, accountId: string): Promise<void> {
  const { db } = tx;
  const open = and(
    eq(gifts.accountId, accountId),
    inArray(gifts.status, ['awaiting_giver', 'pending', 'failed']),
  );
  for (const { id } of await db.select({ id: gifts.id }).from(gifts).where(open)) {
    await cancelPayment(tx, id, 'cancelled_by_giver');
  }
  // A gift that was only credited to them holds its payer's details, and the church's credit stays with its roll.
  const ended = and(
    eq(gifts.ownerId, accountId),
    inArray(gifts.status, ['success', 'refunded', 'cancelled']),
  );
  const theirs = db.select({ id: gifts.id }).from(gifts).where(ended);
  await erasePayerContacts(db, theirs);
  const purposes = db
    .select({ purpose: sql`unnest(array['receipt:' || ${gifts.id}, 'reminder:' || ${gifts.id}])` })
    .from(gifts)
    .where(ended);
  await deleteMessages(db, purposes);
  const blank = {
    note: null,
    memberNumber: null,
    receiptEmail: null,
    receiptPhone: null,
    remindedTo: null,
    wallet: null,
  };
  await db.update(gifts).set(blank).where(ended);
  await db
    .update(gifts)
    .set({ givenFor: {}, memberNumber: null })
    .where(and(inArray(gifts.sharedPaymentId, theirs), isNotNull(gifts.givenFor)));
  await eraseRefundReasons(db, theirs);
}
