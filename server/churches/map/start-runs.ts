import { and, eq, inArray, lte, sql } from 'drizzle-orm';
import type { AdminChurch } from '#common/churches/api/admin-churches.ts';
import { previewRun, type RunOrder } from '#common/churches/api/church-runs.ts';
import type { RunAction } from '#common/churches/churches.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { idsOf, lockKey, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { entriesMatching, readEntries } from '../applications/list-entries.ts';
import { TREE_LOCK } from '../core/move-church.ts';
import { churchRunItems, churchRuns } from '../core/tables/churches.ts';

const IS_READY: Record<RunAction, (entry: AdminChurch) => boolean> = {
  approve: ({ status, stage }) =>
    status === 'pending' || stage === 'ready' || stage === 'not_invited',
  invite: ({ stage }) => stage === 'not_invited' || stage === 'invited',
};

async function choose(
  db: Db,
  { action, ids, filters = {}, left_by: earlier }: RunOrder,
  principal: Principal,
): Promise<{ chosen: number; ready: AdminChurch[] }> {
  const where = and(
    entriesMatching(principal, filters),
    ids && inArray(sql`id`, ids),
    earlier === undefined
      ? undefined
      : sql`id in (select subject_id from church_run_items where run_id = ${earlier} and status in ('failed', 'cancelled'))`,
  );
  const entries = await readEntries(db, where ?? sql`true`, 'name');
  const waiting = await db
    .select({ id: churchRunItems.subjectId })
    .from(churchRunItems)
    .where(eq(churchRunItems.status, 'pending'));
  const taken = new Set(idsOf(waiting));
  const ready = entries.filter(
    (entry) =>
      IS_READY[action](entry) &&
      !taken.has(entry._id) &&
      principal.ability.can('Church:CanApprove', { _id: entry._id }),
  );
  return { chosen: entries.length, ready };
}

export async function countForRun(
  db: Db,
  order: RunOrder,
  principal: Principal,
): Promise<CallOutput<typeof previewRun>> {
  const { chosen, ready } = await choose(db, order, principal);
  return {
    ready: ready.length,
    applications: ready.filter(({ status }) => status === 'pending').length,
    left_out: chosen - ready.length,
  };
}

/** A church waits in one run at a time, so an earlier one that holds it lets go. */
async function takeOverHeld(db: Db, entries: AdminChurch[]): Promise<void> {
  const ids = entries.map(({ _id }) => _id);
  await db
    .update(churchRunItems)
    .set({ status: 'cancelled', account: null })
    .where(and(eq(churchRunItems.status, 'held'), inArray(churchRunItems.subjectId, ids)));
}

/** Gives the run's id. */
export function startChurchRun(
  ctx: LocalContext,
  order: RunOrder,
  caller: SignedInCaller,
): Promise<string> {
  const { principal, address } = caller;
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TREE_LOCK);
    const { ready } = await choose(tx.db, order, principal);
    if (ready.length === 0) throw new ApiError('nothing_to_do');
    const [runId, now] = [tx.ids.uuid(), tx.clock.now()];
    const { _id: accountId, language } = principal.user;
    await tx.db
      .insert(churchRuns)
      .values({ id: runId, action: order.action, accountId, address, language, createdAt: now });
    for await (const batch of inBatches(ready)) {
      await takeOverHeld(tx.db, batch);
      await tx.db.insert(churchRunItems).values(
        batch.map(({ _id, name }) => ({
          id: tx.ids.uuid(),
          runId,
          subjectId: _id,
          name,
          status: 'pending' as const,
          heldUntil: now,
        })),
      );
    }
    await auditStaff(tx, caller, {
      action: 'church_run.started',
      subjectId: runId,
      after: { churches: ready.length },
    });
    await publishChange(tx, 'church', 'admins');
    return runId;
  });
}

/** A church that the gateway may be working on just now is seen through. */
export function stopRun(ctx: LocalContext, id: string, caller: SignedInCaller): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const stopped = await tx.db
      .update(churchRunItems)
      .set({ status: 'cancelled', error: null, account: null })
      .where(
        and(
          eq(churchRunItems.runId, id),
          eq(churchRunItems.status, 'pending'),
          lte(churchRunItems.heldUntil, tx.clock.now()),
        ),
      )
      .returning({ id: churchRunItems.id });
    if (stopped.length === 0) return;
    await auditStaff(tx, caller, {
      action: 'church_run.cancelled',
      subjectId: id,
      after: { churches: stopped.length },
    });
    await publishChange(tx, 'church', 'admins');
  });
}
