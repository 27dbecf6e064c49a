import type { OtherPerson, ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { sum } from '#common/platform/money/split.ts';
import { placeOn } from '#server/churches/core/find-church.ts';
import {
  findAndLockEntry,
  findByMemberNumber,
  findLinkedEntry,
} from '#server/members/core/find-entry.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { addRow, addRows } from '#server/platform/db/row-queries.ts';
import { creditAsGiven, creditOf, creditTo, NO_CREDIT, type Credit } from '../core/credit-gift.ts';
import { giftLines, gifts, type Gift } from '../core/tables/gifts.ts';
import { titheMonthsToStore } from '../core/tithe-months.ts';

type Whose = Credit & Pick<Gift, 'givenFor' | 'memberNumber'>;

/** One person's gift within a payment. */
export interface NewPart extends Whose, Pick<Gift, 'titheMonths'> {
  lines: { offeringTypeId: string; amountMinor: number }[];
}

/** One that is restored brings its id and reference. */
export type NewSibling = NewPart & Partial<Pick<Gift, 'id' | 'reference'>>;

/**
 * Nobody is refused, since they may have moved, died or been removed while the gift waited on a phone. A name is read from
 * the roll only for someone of the payer's household, whom they can list anyway. Any other is kept as it was sent.
 */
async function identifyOther(
  db: Db,
  churchId: string,
  { member_id: memberId, member_number: memberNumber, name }: OtherPerson,
  payerId: string | undefined,
): Promise<Whose> {
  const named = { givenFor: { memberId, name }, memberNumber: memberNumber ?? null };
  if (memberId === undefined) {
    const found = await findByMemberNumber(db, churchId, memberNumber ?? '');
    return { ...named, ...(await creditTo(db, found?.byId, 'number')) };
  }
  if (payerId === undefined) throw new ApiError('sign_in_required', { field: 'others' });
  const entry = await findAndLockEntry(db, memberId);
  if (entry?.churchId !== churchId) return { ...named, ...NO_CREDIT };
  const own = (await findLinkedEntry(db, churchId, payerId))?.entry;
  return entry.householdId !== null && entry.householdId === own?.householdId
    ? {
        ...named,
        givenFor: { memberId, name: entry.name },
        ...creditOf(entry, memberId, 'household'),
      }
    : { ...named, ...creditOf(entry, memberId, 'number') };
}

/** The gifts that a request makes: the payer's own, unless they give only for others, and one for each other person. */
export async function partsOfRequest(
  db: Db,
  churchId: string,
  { lines: own, others = [], anonymous, giver, tithe_months: months }: ParsedGiftRequest,
  payerId: string | undefined,
): Promise<NewPart[]> {
  async function partOf(whose: Whose, asked: typeof own): Promise<NewPart> {
    const lines = asked.map((line) => ({
      offeringTypeId: line.offering_type_id,
      amountMinor: line.amount_minor,
    }));
    const typeIds = lines.map((line) => line.offeringTypeId);
    return { ...whose, lines, titheMonths: await titheMonthsToStore(db, months, typeIds) };
  }

  const parts: NewPart[] = [];
  if (own.length > 0) {
    const memberNumber = giver?.member_number || null;
    const credit = await creditAsGiven(db, { churchId, anonymous, memberNumber }, payerId);
    parts.push(await partOf({ ...credit, memberNumber, givenFor: null }, own));
  }
  for (const other of others)
    parts.push(await partOf(await identifyOther(db, churchId, other, payerId), other.lines));
  return parts;
}

/** The columns that a part decides. */
export function columnsOfPart({
  lines,
  ...columns
}: NewPart): Omit<NewPart, 'lines'> & Pick<Gift, 'givingMinor'> {
  return { ...columns, givingMinor: sum(lines.map((line) => line.amountMinor)) };
}

/** Marks the first gift of a payment that covers anyone but its payer. */
export function sharingOf(id: string, parts: NewPart[]): Partial<Gift> {
  return parts.some((part) => part.givenFor) ? { sharedPaymentId: id, sharedPosition: 0 } : {};
}

export function addLines(db: Db, giftId: string, { lines }: NewPart): Promise<void> {
  return addRows(
    db,
    giftLines,
    lines.map((line, position) => ({ ...line, giftId, position })),
  );
}

/**
 * Stores the gifts that follow a payment's first. No account owns them and no device holds them, and each has a
 * reference that does not lead to the payment's.
 */
export async function addSiblings(
  { db, ids }: LocalContext,
  first: Gift,
  parts: NewSibling[],
): Promise<void> {
  const { personId, currency, method, channel, language, status } = first;
  const { giftDay, postedDay, createdAt, changedAt } = first;
  const how = { personId, currency, method, channel, language, status };
  const when = { giftDay, postedDay, createdAt, changedAt };
  for (const [
    index,
    { id = ids.uuid(), reference = ids.reference(), ...part },
  ] of parts.entries()) {
    await addRow(db, gifts, {
      ...placeOn(first),
      ...how,
      ...when,
      ...columnsOfPart(part),
      id,
      reference,
      deviceGiftId: ids.uuid(),
      terms: '',
      sharedPaymentId: first.id,
      sharedPosition: index + 1,
      coveredFeeMinor: 0,
      anonymous: false,
    });
    await addLines(db, id, part);
  }
}
