import { eq, sql } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/durations.ts';
import { IMPORT_UNDO_DAYS } from '#common/imports.ts';
import type { LocalContext } from '../../../context.ts';
import { inBatches } from '../../../db/batches.ts';
import type { Db } from '../../../db/database.ts';
import { rowsFor } from '../../../db/rows-for.ts';
import { groupKey, joinGroups } from '../../people/church-groups.ts';
import { addHouseholds, dropEmptyHouseholds } from '../../people/household-store.ts';
import { addEntries, saveEntries } from '../../people/roll-store.ts';
import { groups, households, type HouseholdRow, type RollEntry } from '../../people/tables.ts';
import { importedEntries, imports, type ImportedEntry } from '../tables.ts';
import { IMPORTED_FIELDS } from './describe-members.ts';
import type { HouseholdPlan, Households } from './plan-households.ts';

export interface PlannedEntry {
  /** Undefined for a new member. */
  before?: RollEntry;
  entry: RollEntry;
  /** The groups that they join. */
  groupNames: string[];
}

interface MemberPlan {
  importId: string;
  churchId: string;
  planned: PlannedEntry[];
  housing: HouseholdPlan;
  households: Households;
}

export async function saveSourceIds(
  db: Db,
  given: Pick<HouseholdRow, 'id' | 'sourceId'>[],
): Promise<void> {
  for await (const batch of inBatches(given))
    await db.execute(sql`update ${households} h set source_id = s.source_id
      from ${rowsFor(households, batch)} s where h.id = s.id`);
}

function undoRecordOf(
  { before, entry, groupNames }: PlannedEntry,
  groupIdOf: ReadonlyMap<string, string>,
): Partial<ImportedEntry> {
  if (!before) return { entryId: entry.id };
  const fields = IMPORTED_FIELDS.filter((field) => before[field] !== entry[field]);
  // The two numbers may have changed places, so they go back together.
  if (fields.includes('phone') || fields.includes('otherPhone')) fields.push('phone', 'otherPhone');
  const valuesIn = (each: RollEntry): Partial<RollEntry> =>
    Object.fromEntries(fields.map((field) => [field, each[field]]));
  return {
    entryId: entry.id,
    before: valuesIn(before),
    after: valuesIn(entry),
    joinedGroupIds: groupNames.flatMap((name) => groupIdOf.get(groupKey(name)) ?? []),
  };
}

/** Saves the members, and what it takes to undo that. */
export async function saveMembers(tx: LocalContext, plan: MemberPlan): Promise<void> {
  const { db } = tx;
  const { importId, churchId, planned, housing } = plan;
  const readGroups = (): Promise<{ id: string; name: string }[]> =>
    db
      .select({ id: groups.id, name: groups.name })
      .from(groups)
      .where(eq(groups.churchId, churchId));
  const hadGroups = new Set((await readGroups()).map(({ id }) => id));
  const leftIds = planned.flatMap(({ before, entry }) =>
    before?.householdId && before.householdId !== entry.householdId ? before.householdId : [],
  );

  await addHouseholds(db, housing.added);
  await saveSourceIds(
    db,
    [...housing.sourceIds].map(([{ id }, sourceId]) => ({ id, sourceId })),
  );
  await saveEntries(
    db,
    planned.flatMap(({ before, entry }) => (before ? entry : [])),
  );
  await addEntries(
    db,
    planned.flatMap(({ before, entry }) => (before ? [] : entry)),
  );
  await joinGroups(
    tx,
    churchId,
    planned.map(({ entry, groupNames }) => ({ personId: entry.personId, groupNames })),
  );
  await dropEmptyHouseholds(db, leftIds);

  const allGroups = await readGroups();
  const groupIdOf = new Map(allGroups.map(({ id, name }) => [groupKey(name), id]));
  for await (const batch of inBatches(planned, 2000)) {
    const records = batch.map((each) => ({ importId, ...undoRecordOf(each, groupIdOf) }));
    await db.execute(
      sql`insert into ${importedEntries} select * from ${rowsFor(importedEntries, records)}`,
    );
  }
  const touched = new Set([
    ...housing.sourceIds.keys(),
    ...leftIds.flatMap((id) => plan.households.get(id) ?? []),
  ]);
  await db
    .update(imports)
    .set({
      undoUntil: addMs(tx.clock.now(), IMPORT_UNDO_DAYS * DAY_MS),
      undoNotes: {
        addedGroupIds: allGroups.flatMap(({ id }) => (hadGroups.has(id) ? [] : id)),
        households: [...touched].map((home) => ({
          id: home.id,
          name: home.name,
          sourceId: home.sourceId,
          givenSourceId: housing.sourceIds.get(home),
        })),
      },
    })
    .where(eq(imports.id, importId));
}
