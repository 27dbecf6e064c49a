import { searchTextOf } from '#server/churches/core/add-church.ts';
import { describeChange, editableOf } from '#server/churches/core/church-fields.ts';
import { upsertChurches } from '#server/churches/core/church-store.ts';
import { maskSetup, writeSetups } from '#server/churches/core/setup-store.ts';
import type { Setup } from '#server/churches/core/tables/churches.ts';
import { auditStaffBatch, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { DraftNode } from './draft-tree.ts';
import { isSetupChanged } from './fill-church.ts';

function auditEntryOf(node: DraftNode): AuditEntry {
  const { before, after } = node;
  const { id, name, code, level, parentId } = after;
  const about = { subjectId: id, churchId: id };
  const masked = (setup: Setup): object => (isSetupChanged(node) ? maskSetup(setup) : {});
  if (!before)
    return {
      ...about,
      action: 'church.added',
      after: { name, code, level, parent_id: parentId, ...masked(node.setup) },
    };
  const change = describeChange(before, after);
  return {
    ...about,
    action: 'church.changed',
    before: { ...change.before, ...masked(node.setupBefore) },
    after: { ...change.after, ...masked(node.setup) },
  };
}

/** A new church must come after its parent. */
export async function saveChurches(
  tx: LocalContext,
  nodes: DraftNode[],
  caller: SignedInCaller | null,
): Promise<void> {
  const now = tx.clock.now();
  for await (const batch of inBatches(nodes)) {
    await upsertChurches(
      tx.db,
      batch.map(({ after }) => ({
        ...editableOf(after),
        id: after.id,
        level: after.level,
        status: after.status,
        searchText: searchTextOf(after),
        createdAt: now,
      })),
    );
    await writeSetups(
      tx.db,
      batch.filter(isSetupChanged).map(({ after, setup }) => ({ ...setup, churchId: after.id })),
    );
    await auditStaffBatch(tx, caller ?? undefined, batch.map(auditEntryOf));
  }
}
