import { and, eq, inArray } from 'drizzle-orm';
import type { DirectMethod } from '#common/giving/gifts.ts';
import { addMs, HOUR_MS } from '#common/platform/durations.ts';
import type { Language } from '#common/platform/languages.ts';
import { lockBooks, openDayFor } from '#server/books/core/closings.ts';
import {
  credit,
  debit,
  postEntries,
  type Entry,
  type Line,
} from '#server/books/core/post-entry.ts';
import { placeOf } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { findAndLockEntry } from '#server/members/core/find-entry.ts';
import { addPerson } from '#server/members/core/people.ts';
import type { RollEntry } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { addRow, insertRow } from '#server/platform/db/row-queries.ts';
import { startOfDay } from '#server/platform/lists/filters.ts';
import { creditOf } from './credit-gift.ts';
import { getGiftWithLines, giftEntry, publishGiftChange, updateGift } from './gift-store.ts';
import { giftLines, gifts, type Gift } from './tables/gifts.ts';
import { titheMonthsToStore } from './tithe-months.ts';

/** Money that reached a church past the gateway. */
export interface DirectGift {
  method: DirectMethod;
  offeringTypeId: string;
  amountMinor: number;
  /** A member's entry. Without one it is a guest's, who may have a name. */
  entryId?: string;
  name?: string;
  memberNumber?: string;
  note?: string;
  titheMonths?: string[];
}

/** A count, or a week of a paper book. */
interface Sheet {
  id: string;
  church: Church;
  day: string;
  language: Language;
}

const HELD_IN: Record<DirectMethod, Line['account']> = {
  cash: 'cash_in_hand',
  cheque: 'cash_in_hand',
  wallet_transfer: 'own_accounts',
  paper: 'kept_on_paper',
};

/** Stores and posts a sheet's gifts, on its day if that is still open. Gives them in the same order. */
export async function recordDirectGifts(
  tx: LocalContext,
  sheet: Sheet,
  given: DirectGift[],
): Promise<Gift[]> {
  const { db, ids } = tx;
  const { church, day, language } = sheet;
  const now = tx.clock.now();
  const postedDay = await openDayFor(db, church.id, day);
  const place = await placeOf(db, church.id);
  // Lists are in order of time, and a sheet knows only its day.
  const noon = addMs(startOfDay(day, church.timeZone), 12 * HOUR_MS);
  const at = noon < now ? noon : now;
  const members = new Map<string | undefined, RollEntry | undefined>();
  // In the order in which a merge takes them.
  for (const id of new Set(given.flatMap(({ entryId }) => entryId ?? []).toSorted()))
    members.set(id, await findAndLockEntry(db, id));
  const recorded: Gift[] = [];
  const entries: Entry[] = [];
  for (const each of given) {
    const { method, offeringTypeId, amountMinor, entryId, name, memberNumber, note } = each;
    const member = members.get(entryId);
    const id = ids.uuid();
    const gift = await insertRow(db, gifts, {
      ...place,
      id,
      deviceGiftId: ids.uuid(),
      terms: '',
      reference: ids.reference(),
      sheetId: sheet.id,
      ...(member && creditOf(member, entryId, 'count')),
      personId: member?.personId ?? (await addPerson(tx, { kind: 'guest', name })),
      giftDay: day,
      postedDay,
      status: 'success',
      currency: church.currency,
      givingMinor: amountMinor,
      coveredFeeMinor: 0,
      method,
      note,
      titheMonths: await titheMonthsToStore(db, each.titheMonths, [offeringTypeId]),
      anonymous: false,
      memberNumber,
      language,
      createdAt: at,
      receivedAt: at,
      changedAt: now,
    });
    await addRow(db, giftLines, { giftId: id, position: 0, offeringTypeId, amountMinor });
    entries.push({
      source: `direct:${id}`,
      kind: 'gift',
      subjectId: id,
      // Loose cash and totals are nobody's, and must not count as a giver.
      personId: (entryId ?? name ?? memberNumber) === undefined ? null : gift.personId,
      place,
      timeZone: church.timeZone,
      currency: church.currency,
      method,
      giftDay: day,
      postedDay,
      lines: [debit(HELD_IN[method], amountMinor), credit('giving', amountMinor, offeringTypeId)],
    });
    recorded.push(gift);
  }
  await postEntries(tx, entries);
  return recorded;
}

/** Undoes a sheet's gifts with new entries, beside the old ones while those are in an open month. */
export async function reverseDirectGifts(
  tx: LocalContext,
  sheetId: string,
  churchId: string,
): Promise<void> {
  await lockBooks(tx.db, churchId);
  const isStanding = and(eq(gifts.sheetId, sheetId), eq(gifts.status, 'success'));
  const standing = await tx.db
    .select({ id: gifts.id, postedDay: gifts.postedDay })
    .from(gifts)
    .where(isStanding)
    .orderBy(gifts.id)
    .for('no key update');
  const [first] = standing;
  if (!first) return;
  // A sheet's gifts were all posted on one day.
  const postedDay = await openDayFor(tx.db, churchId, first.postedDay);
  await tx.db
    .update(giftLines)
    .set({ refundedMinor: giftLines.amountMinor })
    .where(inArray(giftLines.giftId, tx.db.select({ id: gifts.id }).from(gifts).where(isStanding)));
  const entries: Entry[] = [];
  for (const { id } of standing) {
    const whole = await getGiftWithLines(tx.db, id);
    const { method, givingMinor } = whole.gift;
    await publishGiftChange(tx, await updateGift(tx, id, { status: 'refunded' }));
    const lines = [
      ...whole.lines.map((line) => debit('giving', line.amountMinor, line.offeringTypeId)),
      credit(HELD_IN[method as DirectMethod], givingMinor),
    ];
    entries.push(
      giftEntry(whole, { source: `reversal:${id}`, kind: 'gift_refund', postedDay, lines }),
    );
  }
  await postEntries(tx, entries);
}
