import { eq, sql } from 'drizzle-orm';
import { IMPORT_UNDO_DAYS } from '#common/imports/imports.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { groupKey, joinGroups } from '#server/members/core/church-groups.ts';
import {
  addHouseholds,
  dropEmptyHouseholds,
  saveHouseholdSourceIds,
} from '#server/members/core/household-store.ts';
import { canBeJoint } from '#server/members/core/joint-statements.ts';
import { addEntries, changeEntry, newEntry, saveEntries } from '#server/members/core/roll-store.ts';
import { groups, type RollEntry } from '#server/members/core/tables/people.ts';
import { todayAtChurch } from '#server/members/roll/households.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { importedEntries, imports, type ImportedEntry } from '../core/tables/imports.ts';
import { IMPORTED_FIELDS } from './describe-members.ts';
import type { HouseholdPlan, Households } from './plan-households.ts';
import type { MemberRow } from './read-members.ts';

const ENTRIES_PER_TURN = 250;

export interface PlannedChange {
  entry: RollEntry;
  fields: Partial<RollEntry>;
  /** The names of the groups that they join. */
  joins: string[];
}

interface MemberPlan {
  importId: string;
  churchId: string;
  added: MemberRow[];
  changed: PlannedChange[];
  housing: HouseholdPlan;
  households: Households;
}

/** Someone who turns out to be a child is on no joint statement, also when they come of age. */
function withChange(entry: RollEntry, fields: Partial<RollEntry>, today: string): RollEntry {
  const changed = changeEntry(entry, fields);
  return { ...changed, jointStatement: changed.jointStatement && canBeJoint(changed, today) };
}

function undoRecordOf(
  { entry, fields, joins }: PlannedChange,
  groupIdOf: ReadonlyMap<string, string>,
): Partial<ImportedEntry> {
  // The two numbers may have changed places, so they go back together.
  const { phone, otherPhone } = entry;
  const after =
    'phone' in fields || 'otherPhone' in fields ? { phone, otherPhone, ...fields } : fields;
  const before = IMPORTED_FIELDS.filter((field) => field in after).map(
    (field) => [field, entry[field]] as const,
  );
  return {
    entryId: entry.id,
    before: Object.fromEntries(before),
    after,
    joinedGroupIds: joins.flatMap((name) => groupIdOf.get(groupKey(name)) ?? []),
  };
}

/** Saves the members, and what it takes to undo that. */
export async function saveMembers(tx: LocalContext, plan: MemberPlan): Promise<void> {
  const { db } = tx;
  const { importId, churchId, added, changed, housing } = plan;
  const readGroups = (): Promise<{ id: string; name: string }[]> =>
    db
      .select({ id: groups.id, name: groups.name })
      .from(groups)
      .where(eq(groups.churchId, churchId));
  const hadGroups = new Set(idsOf(await readGroups()));
  const leftIds = changed.flatMap(
    ({ entry, fields }) => (fields.householdId && entry.householdId) ?? [],
  );
  async function keepForUndo(records: Partial<ImportedEntry>[]): Promise<void> {
    const rows = jsonRows(
      importedEntries,
      records.map((record) => ({ ...record, importId })),
    );
    await db.execute(sql`insert into ${importedEntries} select * from ${rows}`);
  }

  const today = await todayAtChurch(tx, churchId);
  await addHouseholds(db, housing.added);
  await saveHouseholdSourceIds(
    db,
    [...housing.sourceIds].map(([{ id }, sourceId]) => ({ id, sourceId })),
  );
  for await (const batch of inBatches(changed, ENTRIES_PER_TURN)) {
    await saveEntries(
      db,
      batch.map(({ entry, fields }) => withChange(entry, fields, today)),
    );
    await joinGroups(
      tx,
      churchId,
      batch.map(({ entry, joins }) => ({ personId: entry.personId, groupNames: joins })),
    );
  }
  // Entries are made a batch at a time, since they take more memory than their rows.
  for await (const batch of inBatches(added, ENTRIES_PER_TURN)) {
    const members = batch.map(({ row, details, status, isAdult, groupNames }) => {
      const fields = { ...details, status, isAdult, householdId: housing.ofRow.get(row)?.id };
      const entry = newEntry(tx, churchId, tx.ids.uuid(), fields);
      return { entry, personId: entry.personId, groupNames };
    });
    await addEntries(
      db,
      members.map(({ entry }) => entry),
    );
    await joinGroups(tx, churchId, members);
    await keepForUndo(members.map(({ entry }) => ({ entryId: entry.id })));
  }
  await dropEmptyHouseholds(db, leftIds);

  const allGroups = await readGroups();
  const groupIdOf = new Map(allGroups.map(({ id, name }) => [groupKey(name), id]));
  for await (const batch of inBatches(changed, ENTRIES_PER_TURN))
    await keepForUndo(batch.map((change) => undoRecordOf(change, groupIdOf)));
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
