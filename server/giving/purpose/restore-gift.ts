import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { GIFT_CHANNELS } from '#common/giving/gifts.ts';
import { CREDIT_GROUNDS } from '#common/members/roll.ts';
import { dayIn } from '#common/platform/days.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { sum } from '#common/platform/money/split.ts';
import { getChurch, placeNow } from '#server/churches/core/find-church.ts';
import { restoreType } from '#server/churches/core/offering-type-store.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { addPerson } from '#server/members/core/people.ts';
import { people } from '#server/members/core/tables/people.ts';
import { cancelPayment, findPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import type { LostPayment } from '#server/payments/core/recovery/charge-record.ts';
import { reopenPayment } from '#server/payments/core/recovery/reopen-attempt.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { addRow, findRow, insertRow } from '#server/platform/db/row-queries.ts';
import { statement } from '#server/platform/db/statement.ts';
import { creditTo } from '../core/credit-gift.ts';
import {
  findBarredGift,
  findGift,
  lockDialCorrelation,
  dialCorrelationIdOf,
} from '../core/gift-store.ts';
import { giftLines, gifts } from '../core/tables/gifts.ts';
import type { PlanHooks } from './plan-hooks.ts';

const text = z.string().nullable();
/** A gift as the gateway keeps it. Like the rest of a charge's record, it may gain fields and none may change. */
const giftSummary = z.object({
  gift: z.object({
    deviceGiftId: z.string(),
    terms: z.string(),
    /** The stored name of `dialCorrelationId`. */
    tie: z.number().nullable(),
    awaitsDevice: z.boolean(),
    accountId: text,
    personId: z.string(),
    entryId: text,
    creditedBy: z.enum(CREDIT_GROUNDS).nullable(),
    note: text,
    titheMonths: z.array(z.string()).nullish(),
    anonymous: z.boolean(),
    method: z.string(),
    channel: z.enum(GIFT_CHANNELS).nullable(),
    memberNumber: text,
    language: z.enum(LANGUAGES),
    receiptPhone: text,
    receiptEmail: text,
  }),
  giver: z.object({ name: text, phone: text, email: text }),
  lines: z.array(z.object({ offeringTypeId: z.string(), amountMinor: z.int(), name: z.string() })),
  plan: z.object({ id: z.string(), day: text }).nullable(),
});
type GiftSummary = z.output<typeof giftSummary>;

const readWithGiver = statement(['id'], (db, { id }) =>
  db
    .select({ gift: gifts, giver: people, line: giftLines, names: offeringTypes.names })
    .from(gifts)
    .innerJoin(people, eq(people.id, gifts.personId))
    .innerJoin(giftLines, eq(giftLines.giftId, gifts.id))
    .innerJoin(offeringTypes, eq(offeringTypes.id, giftLines.offeringTypeId))
    .where(eq(gifts.id, id))
    .orderBy(giftLines.position),
);

export async function summarizeGift(
  tx: LocalContext,
  id: string,
  plans: PlanHooks,
): Promise<GiftSummary> {
  const rows = await readWithGiver(tx.db, { id });
  const { gift, giver } = onlyRow(rows);
  return giftSummary.parse({
    gift: { ...gift, tie: gift.dialCorrelationId },
    giver,
    lines: rows.map(({ line, names }) => ({ ...line, name: names.en })),
    plan: gift.planId && { id: gift.planId, day: await plans.dayOf(tx, gift) },
  });
}

/** Its account, if we still have that. Else it is a guest's, which its device can claim and staff can attach. */
async function giverOf(
  tx: LocalContext,
  { gift, giver }: GiftSummary,
): Promise<{ personId: string; accountId: string | null }> {
  const account = gift.accountId && (await findRow(tx.db, accounts, accounts.id, gift.accountId));
  if (account) return { personId: account.personId, accountId: account.id };
  const guest = { kind: 'guest' as const, ...(!gift.anonymous && giver) };
  return { personId: await addPerson(tx, guest), accountId: null };
}

/** Writes a gift again from what the gateway kept. Money has moved, so no rule of a new gift is applied. */
export async function restoreGift(
  tx: PaymentTx,
  lost: LostPayment,
  kept: unknown,
  plans: PlanHooks,
): Promise<void> {
  const { db, clock } = tx;
  const summary = giftSummary.parse(kept);
  const { tie: dialCorrelationId, ...details } = summary.gift;
  const { deviceGiftId } = details;
  const { id, reference, currency, createdAt } = lost;
  await lockDialCorrelation(db, dialCorrelationId ?? dialCorrelationIdOf(deviceGiftId));
  if (summary.plan) await plans.lock(tx, summary.plan.id);
  if (await findPayment(db, reference)) return;

  const church = await getChurch(db, lost.churchId);
  const giver = await giverOf(tx, summary);
  const givingMinor = sum(summary.lines.map(({ amountMinor }) => amountMinor));
  const gift = await insertRow(db, gifts, {
    ...details,
    dialCorrelationId,
    ...giver,
    ...(await creditTo(db, summary.gift.entryId, summary.gift.creditedBy ?? 'number')),
    ownerId: giver.accountId,
    ...placeNow(church),
    id,
    reference,
    // A gift that was dialled has another reference than the one that its phone has since made.
    deviceGiftId: (await findGift(db, deviceGiftId)) ? tx.ids.uuid() : deviceGiftId,
    giftDay: dayIn(createdAt, church.timeZone),
    postedDay: dayIn(createdAt, church.timeZone),
    status: 'awaiting_giver',
    currency,
    givingMinor,
    coveredFeeMinor: lost.amountMinor - givingMinor,
    createdAt,
    changedAt: clock.now(),
  });
  for (const [position, { name, ...line }] of summary.lines.entries()) {
    await restoreType(tx, line.offeringTypeId, { en: name }, church.id);
    await addRow(db, giftLines, { ...line, giftId: id, position });
  }
  await reopenPayment(tx, { ...lost, personId: giver.personId });
  if (await findBarredGift(db, 'deviceGiftId', deviceGiftId))
    await cancelPayment(tx, id, 'cancelled_by_giver');
  if (summary.plan) await plans.rejoin(tx, gift, summary.plan);
}
