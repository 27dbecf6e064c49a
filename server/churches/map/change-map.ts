import { eq } from 'drizzle-orm';
import { addMapEntry, editMapEntry } from '#common/churches/api/church-map.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { deleteSettlementPoll } from '#server/payments/core/gateway-polls.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { deleteUpload } from '#server/platform/uploads/upload-store.ts';
import { addChurch, fitsUnder } from '../core/add-church.ts';
import { findFreeCode } from '../core/church-codes.ts';
import { DEFAULT_LOCALE, NO_DETAILS } from '../core/church-fields.ts';
import { auditChurch } from '../core/church-store.ts';
import { getChurch } from '../core/find-church.ts';
import { moveInTree, TREE_LOCK } from '../core/move-church.ts';
import { assertNotInRun } from '../core/setup-store.ts';
import { churches } from '../core/tables/churches.ts';
import { editChurch, withDetails } from '../profile/edit-church.ts';
import { usesOf } from './church-uses.ts';

/** Gives the new church's id. */
export function addToTree(
  ctx: LocalContext,
  sent: ParsedInput<typeof addMapEntry>['body'],
  caller: SignedInCaller,
): Promise<string> {
  const { name, level, parent_id: parentId = null } = sent;
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TREE_LOCK);
    const parent = parentId === null ? null : await getChurch(tx.db, parentId, 'parent_id');
    if (parent && !fitsUnder(level, parent))
      throw new ApiError('wrong_level', { field: 'parent_id' });
    const { currency, timeZone } = parent ?? DEFAULT_LOCALE;
    const code = sent.code ?? (await findFreeCode(tx.db, name));
    const details = await withDetails(
      tx,
      { ...NO_DETAILS, code: '', name, level, parentId, currency, timeZone },
      { ...sent, code },
    );
    await publishChange(tx, 'church', 'admins');
    return (await addChurch(tx, parent, { ...details, level, status: 'unclaimed' }, caller)).id;
  });
}

/** A rename and a move together: both or neither. */
export function editInTree(
  ctx: LocalContext,
  id: string,
  { parent_id: parentId, ...details }: ParsedInput<typeof editMapEntry>['body'],
  caller: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await editChurch(tx, id, details, caller);
    if (parentId === undefined || parentId === (await getChurch(tx.db, id)).parentId) return;
    if (!caller.principal.ability.can('Church:CanMove', { _id: id }))
      throw new ApiError('forbidden', { field: 'parent_id' });
    await moveInTree(tx, id, parentId, caller, null);
  });
}

export function removeFromTree(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TREE_LOCK);
    // The strongest lock, so that nothing comes to refer to it after the count.
    const [church] = await tx.db.select().from(churches).where(eq(churches.id, id)).for('update');
    if (!church) throw new ApiError('church_not_found', { field: 'id' });
    const { name, code, level, parentId, logoId } = church;
    await assertNotInRun(tx.db, id);
    const t = translatorFor('en');
    const details = (await usesOf(tx.db, id, level)).map(({ what, count }) => ({
      field: what,
      message: `${t(`tree.use.${what}`)} (${count})`,
    }));
    if (details.length > 0) throw new ApiError('in_use', { details });

    await deleteSettlementPoll(tx.db, id);
    await tx.db.delete(churches).where(eq(churches.id, id));
    await deleteUpload(tx.db, logoId);
    await auditChurch(tx, caller, id, 'removed', {
      before: { name, code, level, parent_id: parentId },
    });
    await publishChange(tx, 'church', 'admins');
  });
}
