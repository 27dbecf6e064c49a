import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { GIFT_CHANNELS } from '#common/giving/gifts.ts';
import { CREDIT_GROUNDS } from '#common/members/roll.ts';
import { dayIn } from '#common/platform/days.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { sum } from '#common/platform/money/split.ts';
import { getChurch, placeNow } from '#server/churches/core/find-church.ts';
import { restoreType } from '#server/churches/core/offering-type-store.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { addPerson } from '#server/members/core/people.ts';
import { people } from '#server/members/core/tables/people.ts';
import { cancelPayment, findPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import type { LostPayment } from '#server/payments/core/recovery/charge-record.ts';
import { reopenPayment } from '#server/payments/core/recovery/reopen-attempt.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { findRow, addRow } from '#server/platform/db/row-queries.ts';
import { creditTo } from '../core/credit-gift.ts';
import {
  findBarredGift,
  findGift,
  getGiftWithLines,
  lockDialCorrelation,
  dialCorrelationIdOf,
  type NamedLine,
} from '../core/gift-store.ts';
import { barredGifts, gifts } from '../core/tables/gifts.ts';
import {
  addLines,
  addSiblings,
  columnsOfPart,
  sharingOf,
  type NewPart,
  type NewSibling,
} from '../give/record-parts.ts';
import type { PlanHooks } from './plan-hooks.ts';

const text = z.string().nullable();
const keptLines = z.array(
  z.object({ offeringTypeId: z.string(), amountMinor: z.int(), name: z.string() }),
);
const keptPart = z.object({
  entryId: text,
  creditedBy: z.enum(CREDIT_GROUNDS).nullable(),
  memberNumber: text,
  titheMonths: z.array(z.string()).nullish(),
  givenFor: z.object({ memberId: z.string().optional(), name: z.string().optional() }).nullish(),
});
/** A gift as the gateway keeps it. Like the rest of a charge's record, it may gain fields and none may change. */
const giftSummary = z.object({
  gift: keptPart.extend({
    deviceGiftId: z.string(),
    terms: z.string(),
    /** The stored name of `dialCorrelationId`. */
    tie: z.number().nullable(),
    awaitsDevice: z.boolean(),
    accountId: text,
    personId: z.string(),
    note: text,
    anonymous: z.boolean(),
    method: z.string(),
    channel: z.enum(GIFT_CHANNELS).nullable(),
    language: z.enum(LANGUAGES),
    receiptPhone: text,
    receiptEmail: text,
  }),
  giver: z.object({ name: text, phone: text, email: text }),
  lines: keptLines,
  /** The other gifts of its payment. */
  siblings: z
    .array(keptPart.extend({ id: z.string(), reference: z.string(), lines: keptLines }))
    .optional(),
  plan: z.object({ id: z.string(), day: text }).nullable(),
});
type GiftSummary = z.output<typeof giftSummary>;

export async function summarizeGift(
  tx: LocalContext,
  id: string,
  plans: PlanHooks,
): Promise<GiftSummary> {
  const { gift, lines, siblings: others } = await getGiftWithLines(tx.db, id);
  const giver = await findRow(tx.db, people, people.id, gift.personId);
  const named = (own: NamedLine[]): object[] =>
    own.map((line) => ({ ...line, name: line.names.en }));
  const siblings = others.map((part) => ({ ...part.gift, lines: named(part.lines) }));
  return giftSummary.parse({
    gift: { ...gift, tie: gift.dialCorrelationId },
    giver,
    lines: named(lines),
    siblings: siblings.length > 0 ? siblings : undefined,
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

async function restorePart(
  tx: LocalContext,
  churchId: string,
  { entryId, creditedBy, memberNumber, titheMonths, givenFor }: z.output<typeof keptPart>,
  lines: GiftSummary['lines'],
): Promise<NewPart> {
  for (const { offeringTypeId, name } of lines)
    await restoreType(tx, offeringTypeId, { en: name }, churchId);
  return {
    ...(await creditTo(tx.db, entryId, creditedBy ?? 'number')),
    memberNumber,
    titheMonths: titheMonths ?? null,
    givenFor: givenFor ?? null,
    lines: lines.map(({ offeringTypeId, amountMinor }) => ({ offeringTypeId, amountMinor })),
  };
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
  const first = await restorePart(tx, church.id, summary.gift, summary.lines);
  const siblings: NewSibling[] = [];
  for (const each of summary.siblings ?? [])
    siblings.push({
      ...(await restorePart(tx, church.id, each, each.lines)),
      id: each.id,
      reference: each.reference,
    });
  const parts = [first, ...siblings];
  const givingMinor = sum(parts.map((part) => columnsOfPart(part).givingMinor));
  const gift = await addRow(db, gifts, {
    ...details,
    dialCorrelationId,
    ...giver,
    ...columnsOfPart(first),
    ...sharingOf(id, parts),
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
    coveredFeeMinor: lost.amountMinor - givingMinor,
    createdAt,
    changedAt: clock.now(),
  });
  await addLines(db, id, first);
  await addSiblings(tx, gift, siblings);
  await reopenPayment(tx, { ...lost, personId: giver.personId });
  const barred = details.awaitsDevice
    ? await db.$count(barredGifts, eq(barredGifts.dialCorrelationId, dialCorrelationId ?? 0))
    : await findBarredGift(db, 'deviceGiftId', deviceGiftId);
  if (barred) await cancelPayment(tx, id, 'cancelled_by_giver');
  if (summary.plan) await plans.rejoin(tx, gift, summary.plan);
}
