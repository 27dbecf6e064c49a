import { and, eq, inArray, isNotNull, lte, notExists } from 'drizzle-orm';
import { mergedEntries, rollEntries } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { importedEntries, imports } from '../core/tables/imports.ts';

/** Old values are kept only while their import can be undone, and while their member is on the roll. */
export async function forgetUndoRecords({ db, clock }: LocalContext): Promise<void> {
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
