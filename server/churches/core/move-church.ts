import { and, eq, isNull, like } from 'drizzle-orm';
import { foldName } from '#common/platform/fold-name.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, lockKey, type Db } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { fitsUnder } from './add-church.ts';
import { editableOf } from './church-fields.ts';
import { auditChurch } from './church-store.ts';
import { getChurch, idsOfPlace, ancestryOf, placeOf } from './find-church.ts';
import { churches, type Church } from './tables/churches.ts';

/** Held while the tree changes, so that names and lines are judged as they will be committed. */
export const TREE_LOCK = 'tree';

/** A church of this name under this parent. Those that stand alone must share their town too. */
export async function findChurchWithSameName(
  db: Db,
  { name, town, level, parentId }: Pick<Church, 'name' | 'town' | 'level' | 'parentId'>,
): Promise<Church | undefined> {
  const siblings = await db
    .select()
    .from(churches)
    .where(
      and(
        parentId === null ? isNull(churches.parentId) : eq(churches.parentId, parentId),
        eq(churches.level, level),
        like(churches.searchText, `${foldName(name)}%`),
      ),
    );
  return siblings.find(
    (each) =>
      foldName(each.name) === foldName(name) &&
      (parentId !== null || foldName(each.town ?? '') === foldName(town ?? '')),
  );
}

export function moveInTree(
  ctx: LocalContext,
  id: string,
  parentId: string,
  caller: SignedInCaller,
  /** Null where the caller has checked it in this transaction. */
  version: string | null,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TREE_LOCK);
    const church = await getChurch(tx.db, id, 'id');
    const parent = await getChurch(tx.db, parentId, 'parent_id');
    if (church.parentId === parent.id) return;
    if (version !== null) assertVersion(version, editableOf(church));
    const field = 'parent_id';
    const above = idsOf(await ancestryOf(tx.db, parent.id));
    if (above.includes(id)) throw new ApiError('tree_cycle', { field });
    if (!fitsUnder(church.level, parent)) throw new ApiError('wrong_level', { field });
    if (await findChurchWithSameName(tx.db, { ...church, parentId }))
      throw new ApiError('church_exists', { field });

    const before = await placeOf(tx.db, id);
    await tx.db.update(churches).set({ parentId }).where(eq(churches.id, id));
    await auditChurch(tx, caller, id, 'moved', {
      before: { name: church.name, parent_id: church.parentId },
      after: { name: church.name, parent_id: parentId },
    });
    await publishChange(tx, 'church', 'admins');
    await publishToChurches(tx, [...idsOfPlace(before), ...above]);
  });
}
