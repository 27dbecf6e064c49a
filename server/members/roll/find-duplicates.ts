import { eq } from 'drizzle-orm';
import type { LikelyPair } from '#common/members/api/roll.ts';
import type { Likeness } from '#common/members/roll.ts';
import type { Page, PageQuery } from '#common/platform/api/fields.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { inSlices } from '#server/platform/give-way.ts';
import { slicePage } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readWholeRoll } from '../core/roll-store.ts';
import { similaritiesOf, nameKey, areDifferentPeople } from '../core/similarity.ts';
import { rollEntries, type RollEntry } from '../core/tables/people.ts';
import { distinctEntries } from '../core/tables/roll-decisions.ts';
import { auditMember, changeMember, getOpenEntry } from './entry-access.ts';
import { loadRollMembers } from './list-roll.ts';

/** So many with one name, or one office number, are no clue, and comparing each with each would be slow. */
const LARGEST_CROWD = 12;

interface Found {
  ids: [string, string];
  alike: Likeness[];
}

/** A shared phone or address counts only beside a like name, since families share them. */
function isLikely(alike: Likeness[]): boolean {
  return alike.includes('name') || (alike.includes('similar_name') && alike.length > 1);
}

function cluesOf({ name, phone, otherPhone, email, bornOn }: RollEntry): string[] {
  const key = nameKey(name);
  return [key, phone, otherPhone, email, bornOn, bornOn && `${key} ${bornOn}`].filter(
    (clue) => clue !== null,
  );
}

async function findLikelyPairs(db: Db, churchId: string): Promise<Found[]> {
  const crowds = new Map<string, RollEntry[]>();
  for await (const batch of inSlices(await readWholeRoll(db, churchId))) {
    for (const entry of batch.filter(({ transferredToId }) => transferredToId === null)) {
      for (const clue of cluesOf(entry))
        if (!crowds.get(clue)?.push(entry)) crowds.set(clue, [entry]);
    }
  }
  const known = await db
    .select({ oneId: distinctEntries.oneId, otherId: distinctEntries.otherId })
    .from(distinctEntries)
    .innerJoin(rollEntries, eq(rollEntries.id, distinctEntries.oneId))
    .where(eq(rollEntries.churchId, churchId));
  const seen = new Set(known.map(({ oneId, otherId }) => oneId + otherId));
  const found: Found[] = [];
  const small = [...crowds.values()].filter(({ length }) => length > 1 && length <= LARGEST_CROWD);
  for await (const batch of inSlices(small)) {
    const pairs = batch.flatMap((crowd) =>
      crowd.flatMap((one, at) => crowd.slice(at + 1).map((other) => [one, other] as const)),
    );
    for (const [one, other] of pairs) {
      const key = [one.id, other.id].sort().join('');
      if (one === other || seen.has(key)) continue;
      const alike = similaritiesOf(one, other);
      if (!isLikely(alike) || areDifferentPeople(one, other)) continue;
      seen.add(key);
      found.push({
        ids: one.createdAt <= other.createdAt ? [one.id, other.id] : [other.id, one.id],
        alike,
      });
    }
  }
  return found.sort((a, b) => b.alike.length - a.alike.length);
}

export async function readDuplicates(
  db: Db,
  churchId: string,
  query: PageQuery,
): Promise<Page<LikelyPair>> {
  const page = slicePage(await findLikelyPairs(db, churchId), query);
  const members = await loadRollMembers(
    db,
    churchId,
    page.data.flatMap(({ ids }) => ids),
  );
  const data = page.data.flatMap(({ ids, alike }) => {
    const [one, other] = ids.map((id) => members.find(({ _id }) => _id === id));
    return one && other ? { _id: ids.join(' '), one, other, alike } : [];
  });
  return { ...page, data };
}

export function distinctPair(id: string, otherId: string): typeof distinctEntries.$inferInsert {
  return id < otherId ? { oneId: id, otherId } : { oneId: otherId, otherId: id };
}

export function markNotDuplicates(
  ctx: LocalContext,
  id: string,
  otherId: string,
  caller: SignedInCaller,
): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, entry) => {
    if (otherId === id) throw new ApiError('same_member', { field: 'other_id' });
    const other = await getOpenEntry(tx.db, entry.churchId, otherId, 'other_id');
    await tx.db.insert(distinctEntries).values(distinctPair(id, otherId)).onConflictDoNothing();
    await auditMember(tx, caller, entry, {
      action: 'roll_entry.dismissed',
      after: { person_id: other.personId },
    });
  });
}
