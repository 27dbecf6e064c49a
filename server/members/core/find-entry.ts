import { inArray, sql } from 'drizzle-orm';
import { holderOfNumber, normalizeMemberNumber } from '#common/members/roll.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Db } from '#server/platform/db/database.ts';
import { lookup, together } from '#server/platform/db/lookup.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { isAmong, statement } from '#server/platform/db/statement.ts';
import { mergedEntries, rollEntries, type RollEntry } from './tables/people.ts';

/** An entry, and the id that led to it: its own, or that of a record which was merged into it. */
interface Found {
  entry: RollEntry;
  byId: string;
}

/** In the order in which a merge takes them. */
const readHeld = statement(['ids'], (db, { ids }) =>
  db
    .select()
    .from(rollEntries)
    .where(isAmong(rollEntries.id, ids))
    .orderBy(rollEntries.id)
    .for('key share'),
);

async function lockEntries(tx: Db, ids: string[]): Promise<Map<string, RollEntry>> {
  const held = ids.length === 0 ? [] : await readHeld(tx, { ids });
  return new Map(held.map((entry) => [entry.id, entry]));
}

/** The entries that some ids lead to, which are neither merged nor removed until the transaction ends. */
export async function findAndLockEntries(tx: Db, ids: string[]): Promise<Map<string, RollEntry>> {
  const found = await lockEntries(tx, ids);
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length === 0) return found;
  const merged = await tx.select().from(mergedEntries).where(inArray(mergedEntries.id, missing));
  const survivors = await findAndLockEntries(
    tx,
    merged.map(({ entryId }) => entryId),
  );
  for (const { id, entryId } of merged) {
    const survivor = survivors.get(entryId);
    if (survivor) found.set(id, survivor);
  }
  // A merge may have been undone between the two reads.
  const restored = await lockEntries(
    tx,
    missing.filter((id) => !found.has(id)),
  );
  return new Map([...found, ...restored]);
}

export async function findAndLockEntry(tx: Db, id: string): Promise<RollEntry | undefined> {
  const entry = await findRow(tx, rollEntries, rollEntries.id, id, 'key share');
  return entry ?? (await findAndLockEntries(tx, [id])).get(id);
}

/** The first record that brought an entry's account into a merge, or else the entry itself. */
const LINKED_AS = sql<string>`coalesce((select m.id from merged_entries m
  where m.entry_id = roll_entries.id and m.before_merge->'entry'->>'personId' = roll_entries.person_id::text
  order by m.merged_at limit 1), roll_entries.id)`;

const readLinked = lookup(
  { churchId: 'uuid', personId: 'uuid' },
  { entry: rollEntries, byId: LINKED_AS },
  ({ churchId, personId }) =>
    sql`from ${rollEntries} where church_id = ${churchId} and person_id = ${personId}`,
);

/** An account is linked to the entries that have its person. */
export async function findLinkedEntry(
  db: Db,
  churchId: string,
  personId: string,
): Promise<Found | undefined> {
  return (await readLinked(db, { churchId, personId }))[0];
}

const NEAR = { churchId: 'uuid', numbers: 'text[]' } as const;

const readNear = lookup(
  NEAR,
  { entry: rollEntries, byId: rollEntries.id, number: rollEntries.memberNumber },
  ({ churchId, numbers }) =>
    sql`from ${rollEntries} where church_id = ${churchId} and ltrim(member_number, '0') = any(${numbers})`,
);

const readNearMerged = lookup(
  NEAR,
  { entry: rollEntries, byId: mergedEntries.id, number: mergedEntries.memberNumber },
  ({
    churchId,
    numbers,
  }) => sql`from ${mergedEntries} join ${rollEntries} on ${rollEntries.id} = ${mergedEntries.entryId}
    where ${mergedEntries.churchId} = ${churchId} and ltrim(${mergedEntries.memberNumber}, '0') = any(${numbers})`,
);

/** Whose each of some typed numbers is. The number of a record that was merged counts too. */
export async function findByMemberNumbers(
  db: Db,
  churchId: string,
  typed: string[],
): Promise<Map<string, Found>> {
  if (typed.length === 0) return new Map();
  const bare = (number: string | null): string =>
    normalizeMemberNumber(number ?? '').replace(/^0+/u, '');
  const asked = { churchId, numbers: [...new Set(typed.map(bare))] };
  // One statement, so that a merge is seen whole or not at all.
  const records = (await together(() => [readNear(db, asked), readNearMerged(db, asked)])).flat();
  const near = groupBy(records, ({ number }) => bare(number));
  return new Map(
    typed.flatMap((each) => {
      const members = groupBy(near.get(bare(each)) ?? [], ({ entry }) => entry.id);
      const numbersOf = (own: typeof records): (string | null)[] => own.map(({ number }) => number);
      // An entry with no number took that of the record which was merged into it.
      const found = holderOfNumber([...members.values()], numbersOf, each)?.at(-1);
      return found ? [[each, found] as const] : [];
    }),
  );
}

export async function findByMemberNumber(
  db: Db,
  churchId: string,
  typed: string,
): Promise<Found | undefined> {
  return (await findByMemberNumbers(db, churchId, [typed])).get(typed);
}
