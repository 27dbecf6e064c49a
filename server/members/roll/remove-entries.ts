import { inArray, sql } from 'drizzle-orm';
import type { UndoObstacle } from '#common/imports/imports.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { dropEmptyHouseholds } from '../core/household-store.ts';
import { hasAccount } from '../core/roll-store.ts';
import { groupMembers, people, rollEntries, type RollEntry } from '../core/tables/people.ts';

const HISTORY = sql<UndoObstacle | null>`case
  when ${hasAccount(sql`roll_entries.person_id`)} then 'has_account'
  when exists (select from gifts g where g.entry_id = roll_entries.id) then 'has_gifts'
  when exists (select from merged_entries m where m.entry_id = roll_entries.id) then 'merged'
  when roll_entries.lineage_id <> roll_entries.id
    or exists (select from roll_entries o where o.lineage_id = roll_entries.id and o.lineage_id <> o.id)
    or exists (select from roll_entries o where o.person_id = roll_entries.person_id and o.id <> roll_entries.id)
    then 'transferred'
  when exists (select from wallet_answers w where w.entry_id = roll_entries.id) then 'has_wallet' end`;

/** The main reason why each entry cannot be removed, for those that have one. Lock the entries first. */
export async function findRemovalObstacles(
  db: Db,
  ids: string[],
): Promise<Map<string, UndoObstacle>> {
  const found = await db
    .select({ id: rollEntries.id, history: HISTORY })
    .from(rollEntries)
    .where(inArray(rollEntries.id, ids));
  return new Map(found.flatMap(({ id, history }) => (history ? [[id, history] as const] : [])));
}

/** Takes entries that have no history off the roll. A name stays, since a count on a phone may hold an envelope of theirs. */
export async function removeEntries(db: Db, entries: RollEntry[]): Promise<void> {
  const personIds = entries.map(({ personId }) => personId);
  await db.delete(rollEntries).where(inArray(rollEntries.id, idsOf(entries)));
  await dropEmptyHouseholds(
    db,
    entries.map(({ householdId }) => householdId),
  );
  await db.delete(groupMembers).where(inArray(groupMembers.personId, personIds));
  await db
    .update(people)
    .set({ kind: 'guest', phone: null, email: null })
    .where(inArray(people.id, personIds));
}
