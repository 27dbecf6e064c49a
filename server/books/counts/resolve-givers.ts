import { and, eq, inArray } from 'drizzle-orm';
import type { CountLine } from '#common/books/counts/sheet.ts';
import { memberNumberKey } from '#common/members/roll.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { gifts, type Gift } from '#server/giving/core/tables/gifts.ts';
import { findByMemberNumbers } from '#server/members/core/find-entry.ts';
import {
  mergedEntries,
  people,
  rollEntries,
  type RollEntry,
} from '#server/members/core/tables/people.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { Count } from '../core/tables/counts.ts';
import { isPosted } from './count-store.ts';

type Entries = Map<string | null | undefined, RollEntry>;

/** The entries that some ids lead to, through merges too. */
async function entriesOf(db: Db, churchId: string, ids: string[]): Promise<Entries> {
  const own = eq(rollEntries.churchId, churchId);
  const rows = await db
    .select({ id: rollEntries.id, entry: rollEntries })
    .from(rollEntries)
    .where(and(own, inArray(rollEntries.id, ids)))
    .unionAll(
      db
        .select({ id: mergedEntries.id, entry: rollEntries })
        .from(mergedEntries)
        .innerJoin(rollEntries, eq(rollEntries.id, mergedEntries.entryId))
        .where(and(own, inArray(mergedEntries.id, ids))),
    );
  return new Map(rows.map(({ id, entry }) => [id, entry]));
}

async function entriesOfPeople(db: Db, churchId: string, ids: string[]): Promise<Entries> {
  const named = await db.select().from(people).where(inArray(people.id, ids));
  const nowIds = named.map(({ id, mergedIntoId }) => mergedIntoId ?? id);
  const entries = await db
    .select()
    .from(rollEntries)
    .where(and(eq(rollEntries.churchId, churchId), inArray(rollEntries.personId, nowIds)));
  const entryOf = new Map(entries.map((entry) => [entry.personId, entry]));
  return new Map(
    named.flatMap(({ id, mergedIntoId }) => {
      const entry = entryOf.get(mergedIntoId ?? id);
      return entry ? [[id, entry]] : [];
    }),
  );
}

/**
 * Finds each line's member, as an id that leads to a roll entry. An entry's id is always its member's. A person's id
 * moves with an account's link, and a number can be given to someone else, so those must agree with what the counter saw.
 */
export async function resolveLineMembers(
  db: Db,
  { churchId, lines }: Count,
): Promise<(string | null)[]> {
  const ids = lines.flatMap((line) => line.person_id ?? []);
  const numbers = lines.flatMap((line) => line.member_number || []);
  const byId = await entriesOf(db, churchId, ids);
  const byPerson = await entriesOfPeople(db, churchId, ids);
  const byNumber = await findByMemberNumbers(db, churchId, numbers);
  return lines.map(({ person_id: id, name, member_number: number }) => {
    if (id !== undefined && byId.has(id)) return id;
    const [ofPerson, ofNumber] = [byPerson.get(id), byNumber.get(number ?? '')];
    const isNamed = (entry: RollEntry): boolean => !name || foldName(name) === entry.searchName;
    if (
      ofNumber &&
      (id === undefined || ofNumber.entry.id === ofPerson?.id || isNamed(ofNumber.entry))
    )
      return ofNumber.byId;
    const isNumbered = (entry: RollEntry): boolean =>
      !number || !ofNumber || memberNumberKey(entry.memberNumber ?? '') === memberNumberKey(number);
    return ofPerson && isNamed(ofPerson) && isNumbered(ofPerson) ? ofPerson.id : null;
  });
}

type Posted = Pick<Gift, 'entryId' | 'titheMonths'>;

/** Staff may since have attached a guest's envelope to a member, merged two members, or corrected a tithe's months. */
async function postedGiftsOf(db: Db, { id, giftIds }: Count): Promise<(Posted | undefined)[]> {
  const rows = await db
    .select({ id: gifts.id, entryId: gifts.entryId, titheMonths: gifts.titheMonths })
    .from(gifts)
    .where(eq(gifts.sheetId, id));
  const byId = new Map(rows.map((row) => [row.id, row]));
  return giftIds.map((giftId) => byId.get(giftId));
}

/** A count's lines, each with the member whose gift it is or will be. A signer is shown these, not what was sent. */
export async function linesWithGivers(db: Db, count: Count): Promise<CountLine[]> {
  const posted = isPosted(count) ? await postedGiftsOf(db, count) : undefined;
  const ids = posted
    ? posted.map((gift) => gift?.entryId ?? null)
    : (count.entryIds ?? (await resolveLineMembers(db, count)));
  const entries = await entriesOf(
    db,
    count.churchId,
    ids.filter((id) => id !== null),
  );
  return count.lines.map((written, index) => {
    const line = posted
      ? { ...written, tithe_months: posted[index]?.titheMonths ?? undefined }
      : written;
    const id = ids[index];
    const entry = entries.get(id);
    if (!id || !entry) return { ...line, person_id: undefined };
    const { name, memberNumber } = entry;
    return { ...line, person_id: id, name, member_number: memberNumber ?? undefined };
  });
}
