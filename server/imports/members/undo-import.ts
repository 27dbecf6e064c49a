import { and, eq, inArray, isNotNull, lte, notExists } from 'drizzle-orm';
import type { UndoObstacle } from '#common/imports/imports.ts';
import { counts } from '#server/books/core/tables/counts.ts';
import { resolveLineMembers } from '#server/books/counts/resolve-givers.ts';
import { dropEmptyGroups, removeFromGroups } from '#server/members/core/church-groups.ts';
import {
  addHouseholds,
  dropEmptyHouseholds,
  newHousehold,
  saveHouseholdSourceIds,
} from '#server/members/core/household-store.ts';
import { changeEntry, saveEntries } from '#server/members/core/roll-store.ts';
import {
  households,
  mergedEntries,
  rollEntries,
  type RollEntry,
} from '#server/members/core/tables/people.ts';
import { changeRoll } from '#server/members/roll/entry-access.ts';
import { findRemovalObstacles, removeEntries } from '#server/members/roll/remove-entries.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import {
  importedEntries,
  imports,
  type ImportedEntry,
  type StoredUndoResult,
  type UndoNotes,
} from '../core/tables/imports.ts';
import { COLUMN_OF, IMPORTED_FIELDS, type ImportedField } from './describe-members.ts';

const MOST_LISTED = 500;

/** Brings back the households that the import left empty, and their own ids from a source. */
async function restoreHouseholds(
  tx: LocalContext,
  churchId: string,
  notes: UndoNotes,
): Promise<void> {
  for await (const batch of inBatches(notes.households)) {
    const found = await tx.db
      .select()
      .from(households)
      .where(inArray(households.id, idsOf(batch)));
    const sourceIdOf = new Map(found.map(({ id, sourceId }) => [id, sourceId]));
    const gone = batch.filter(({ id }) => !sourceIdOf.has(id));
    await addHouseholds(
      tx.db,
      gone.map(({ id, name, sourceId }) => ({ ...newHousehold(tx, churchId, name, sourceId), id })),
    );
    await saveHouseholdSourceIds(
      tx.db,
      batch.flatMap(({ id, sourceId, givenSourceId }) =>
        givenSourceId !== undefined && givenSourceId === sourceIdOf.get(id) ? { id, sourceId } : [],
      ),
    );
  }
}

/** The entry as it was, but for the fields that someone has changed since. */
function restored(
  entry: RollEntry,
  { before, after }: ImportedEntry,
): { entry: RollEntry; edited: ImportedField[] } {
  const fields = IMPORTED_FIELDS.filter((field) => before?.[field] !== undefined);
  const edited = fields.filter(
    (field) => entry[field] !== after?.[field] && entry[field] !== before?.[field],
  );
  const isPhone = (field: ImportedField): boolean => field === 'phone' || field === 'otherPhone';
  const back = fields.filter(
    (field) => !edited.includes(field) && !(isPhone(field) && edited.some(isPhone)),
  );
  return {
    entry: changeEntry(entry, Object.fromEntries(back.map((field) => [field, before?.[field]]))),
    edited,
  };
}

/** The members who have an envelope in a count that is not yet confirmed. */
async function findOnEnvelopes(db: Db, churchId: string): Promise<Set<string | null>> {
  const open = await db
    .select()
    .from(counts)
    .where(and(eq(counts.churchId, churchId), inArray(counts.status, ['draft', 'submitted'])));
  const ids = [];
  for (const count of open) ids.push(...(count.entryIds ?? (await resolveLineMembers(db, count))));
  return new Set(ids);
}

async function undoEntries(
  db: Db,
  onEnvelopes: ReadonlySet<string | null>,
  records: ImportedEntry[],
  result: StoredUndoResult,
): Promise<void> {
  function leave(id: string, reason: UndoObstacle, fields: ImportedField[] = []): void {
    result.left_count += 1;
    if (result.left.length < MOST_LISTED)
      result.left.push({ member_id: id, reason, columns: fields.map((field) => COLUMN_OF[field]) });
  }
  const ids = records.map(({ entryId }) => entryId);
  // This waits for a gift that is being made to one of them, and holds up the next.
  const entries = await db
    .select()
    .from(rollEntries)
    .where(inArray(rollEntries.id, ids))
    .orderBy(rollEntries.id)
    .for('update');
  for (const { entryId } of await db
    .select()
    .from(mergedEntries)
    .where(inArray(mergedEntries.id, ids)))
    leave(entryId, 'merged');
  const recordOf = new Map(records.map((record) => [record.entryId, record]));
  const added = entries.filter(({ id }) => recordOf.get(id)?.before === null);
  const histories = await findRemovalObstacles(db, idsOf(added));
  for (const { id } of added) if (onEnvelopes.has(id)) histories.set(id, 'has_gifts');
  const [removed, changed]: [RollEntry[], RollEntry[]] = [[], []];
  const joined: { groupId: string; personId: string }[] = [];
  for (const entry of entries) {
    const record = recordOf.get(entry.id);
    const obstacle = entry.transferredToId === null ? histories.get(entry.id) : 'transferred';
    if (obstacle) leave(entry.id, obstacle);
    else if (!record?.before) removed.push(entry);
    else {
      const { entry: back, edited } = restored(entry, record);
      changed.push(back);
      joined.push(
        ...(record.joinedGroupIds ?? []).map((groupId) => ({ groupId, personId: entry.personId })),
      );
      if (edited.length > 0) leave(entry.id, 'edited', edited);
      else result.restored += 1;
    }
  }
  await saveEntries(db, changed);
  await removeFromGroups(db, joined);
  await removeEntries(db, removed);
  result.removed += removed.length;
}

/** Puts a roll back as it was before an import, as far as nothing has happened since. It moves no gift. */
export async function undoImport(
  ctx: LocalContext,
  id: string,
  caller?: SignedInCaller,
): Promise<StoredUndoResult> {
  const [upload] = await ctx.db
    .select({ churchId: imports.churchId })
    .from(imports)
    .where(eq(imports.id, id));
  if (!upload) throw new ApiError('not_found', { field: 'id' });
  const { churchId } = upload;
  if (churchId === null) throw new ApiError('import_not_undoable');
  return changeRoll(ctx, churchId, async (tx) => {
    const { db } = tx;
    const {
      name,
      undone,
      undoUntil,
      undoNotes: notes,
    } = onlyRow(await db.select().from(imports).where(eq(imports.id, id)));
    if (undone) return undone;
    if (!notes || !undoUntil || undoUntil <= tx.clock.now())
      throw new ApiError('import_not_undoable');

    const ofImport = eq(importedEntries.importId, id);
    const records = await db
      .select()
      .from(importedEntries)
      .where(ofImport)
      .orderBy(importedEntries.entryId);
    const result: StoredUndoResult = { removed: 0, restored: 0, left_count: 0, left: [] };
    const onEnvelopes = await findOnEnvelopes(db, churchId);
    await restoreHouseholds(tx, churchId, notes);
    const vacated = records.map(({ after }) => after?.householdId ?? null);
    // Those who go back to a household come first, so that it is not dropped as empty.
    const [changed, added] = [
      records.filter(({ before }) => before),
      records.filter(({ before }) => !before),
    ];
    for await (const batch of inBatches([...changed, ...added], 1000))
      await undoEntries(db, onEnvelopes, batch, result);
    await dropEmptyHouseholds(db, [...vacated, ...idsOf(notes.households)]);
    await dropEmptyGroups(db, notes.addedGroupIds);

    await db.delete(importedEntries).where(ofImport);
    await db
      .update(imports)
      .set({ status: 'undone', undone: result, undoUntil: null, undoNotes: null })
      .where(eq(imports.id, id));
    await auditStaff(tx, caller, {
      action: 'roll_import.undone',
      subjectId: id,
      churchId,
      after: { name, removed: result.removed, restored: result.restored, left: result.left_count },
    });
    return result;
  });
}

/** Old values are kept only while their import can be undone, and while their member is on the roll. */
export async function purgeUndoRecords({ db, clock }: LocalContext): Promise<void> {
  const isOver = lte(imports.undoUntil, clock.now());
  await db
    .delete(importedEntries)
    .where(
      inArray(importedEntries.importId, db.select({ id: imports.id }).from(imports).where(isOver)),
    );
  await db.update(imports).set({ undoUntil: null, undoNotes: null }).where(isOver);
  const isGone = [rollEntries, mergedEntries].map((table) =>
    notExists(db.select().from(table).where(eq(table.id, importedEntries.entryId))),
  );
  await db.delete(importedEntries).where(and(isNotNull(importedEntries.before), ...isGone));
}
