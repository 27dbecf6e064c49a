import { and, eq, inArray, sql } from 'drizzle-orm';
import type { UndoObstacle } from '#common/imports.ts';
import type { Db } from '../../db/database.ts';
import { counts } from '../counts/tables.ts';
import { dropEmptyHouseholds } from '../people/household-store.ts';
import { hasAccount } from '../people/roll-store.ts';
import { groupMembers, people, rollEntries, type RollEntry } from '../people/tables.ts';

/** Why each of some entries must stay on the roll, for those that must. Lock them first. */
export async function findHistories(
  db: Db,
  churchId: string,
  entries: RollEntry[],
): Promise<Map<string, UndoObstacle>> {
  const openCounts = await db
    .select({ lines: counts.lines })
    .from(counts)
    .where(and(eq(counts.churchId, churchId), inArray(counts.status, ['draft', 'submitted'])));
  const onEnvelopes = new Set<unknown>(
    openCounts.flatMap(({ lines }) => lines.flatMap((line): unknown[] => Object.values(line))),
  );
  const found = await db
    .select({
      id: rollEntries.id,
      personId: rollEntries.personId,
      history: sql<UndoObstacle | null>`case
        when ${hasAccount(sql`roll_entries.person_id`)} then 'has_account'
        when exists (select from gifts g where g.entry_id = roll_entries.id)
          or exists (select from gifts g where g.person_id = roll_entries.person_id) then 'has_gifts'
        when exists (select from wallet_answers w where w.entry_id = roll_entries.id) then 'has_wallet'
        when exists (select from merged_entries m where m.entry_id = roll_entries.id)
          or exists (select from people p where p.merged_into_id = roll_entries.person_id) then 'merged'
        when exists (select from roll_entries o
          where o.person_id = roll_entries.person_id and o.id <> roll_entries.id) then 'transferred' end`,
    })
    .from(rollEntries)
    .where(
      inArray(
        rollEntries.id,
        entries.map(({ id }) => id),
      ),
    );
  return new Map(
    found.flatMap(({ id, personId, history }) => {
      const reason =
        history ?? (onEnvelopes.has(id) || onEnvelopes.has(personId) ? 'has_gifts' : null);
      return reason ? [[id, reason] as const] : [];
    }),
  );
}

/** Takes entries that have no history off the roll. A name stays, since a count on a phone may hold an envelope of theirs. */
export async function removeEntries(db: Db, entries: RollEntry[]): Promise<void> {
  const personIds = entries.map(({ personId }) => personId);
  await db.delete(rollEntries).where(
    inArray(
      rollEntries.id,
      entries.map(({ id }) => id),
    ),
  );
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
