import { and, eq, inArray } from 'drizzle-orm';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { TREE_LOCK } from '../core/move-church.ts';
import { maskAccount } from '../core/resolve-account.ts';
import { churchRunItems, type RunItem } from '../core/tables/churches.ts';

/** The items of a run that a person has chosen. */
interface Chosen {
  runId: string;
  ids: string[];
}

async function changeHeld(
  tx: LocalContext,
  { runId, ids }: Chosen,
  changes: Partial<RunItem>,
  { principal }: SignedInCaller,
): Promise<RunItem[]> {
  await lockKey(tx.db, TREE_LOCK);
  const { id, status, subjectId } = churchRunItems;
  const changed = await tx.db
    .update(churchRunItems)
    .set(changes)
    .where(
      and(
        eq(churchRunItems.runId, runId),
        inArray(id, ids),
        eq(status, 'held'),
        narrowById(principal, 'Church:CanApprove', subjectId),
      ),
    )
    .returning();
  if (changed.length === 0) throw new ApiError('nothing_to_do');
  await publishChange(tx, 'church', 'admins');
  return changed;
}

/** Hands held churches back to their run, each with the account that was shown. */
export function confirmHeld(
  ctx: LocalContext,
  chosen: Chosen,
  caller: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const resumed = { status: 'pending' as const, doubts: [], tries: 0, heldUntil: tx.clock.now() };
    for (const { subjectId, name, account } of await changeHeld(tx, chosen, resumed, caller))
      await auditStaff(tx, caller, {
        action: 'church.confirmed',
        subjectId,
        after: { name, payout_account: maskAccount(account) },
      });
  });
}

export function rejectHeld(
  ctx: LocalContext,
  chosen: Chosen,
  caller: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const rejected = await changeHeld(tx, chosen, { status: 'cancelled', account: null }, caller);
    await auditStaff(tx, caller, {
      action: 'church_run.cancelled',
      subjectId: chosen.runId,
      after: { churches: rejected.length },
    });
  });
}
