import { and, desc, eq, gt, isNotNull, isNull, max, min, or, sql } from 'drizzle-orm';
import type { Recovery } from '#common/console/api/admin-home.ts';
import { addMs, DAY_MS, HOUR_MS } from '#common/platform/durations.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { payments } from '../tables/payments.ts';
import { reconciliations, type Reconciliation } from '../tables/reconciliations.ts';

/** The gateway's clock is not ours, and its list may lag. */
const OVERLAP_MS = 2 * HOUR_MS;
const SHOWN_FOR_MS = 7 * DAY_MS;
export const IS_RUNNING = isNull(reconciliations.endedAt);

type Tx = Pick<LocalContext, 'db' | 'clock' | 'ids'>;

export async function runningReconciliation(db: Db): Promise<Reconciliation | undefined> {
  const [running] = await db.select().from(reconciliations).where(IS_RUNNING);
  return running;
}

async function lastReconciliation(db: Db): Promise<Reconciliation | undefined> {
  const [last] = await db
    .select()
    .from(reconciliations)
    .where(isNotNull(reconciliations.endedAt))
    .orderBy(desc(reconciliations.endedAt))
    .limit(1);
  return last;
}

/** Where the gateway's list must be read from. A restored database gives a time before its backup. */
async function unreadSince({ db, clock }: Tx, asked: Date | undefined): Promise<Date> {
  const now = clock.now();
  const founded =
    onlyRow(await db.select({ at: min(churches.createdAt) }).from(churches)).at ?? now;
  const known =
    (await lastReconciliation(db))?.startedAt ??
    onlyRow(await db.select({ at: max(payments.createdAt) }).from(payments)).at ??
    founded;
  const sinceMs = Math.min(known.getTime(), now.getTime(), asked?.getTime() ?? Infinity);
  // What the gateway's account took before we had a church is none of ours.
  return addMs(
    new Date(Math.max(sinceMs, Math.min(founded.getTime(), now.getTime()))),
    -OVERLAP_MS,
  );
}

/** Starts a reconciliation, or takes the running one back to its first page. */
export async function startReconciliation(
  tx: Tx,
  { recovering = false, since: asked }: { recovering?: boolean; since?: Date } = {},
): Promise<Reconciliation> {
  await lockKey(tx.db, 'reconciliation');
  const now = tx.clock.now();
  const [running] = await tx.db.select().from(reconciliations).where(IS_RUNNING).for('update');
  const since = await unreadSince(tx, asked);
  const afresh = {
    recovering: recovering || running?.recovering === true,
    since: running && running.since < since ? running.since : since,
    startedAt: now,
    stage: 'transactions' as const,
    cursor: null,
    turn: (running?.turn ?? 0) + 1,
    dueAt: now,
    listed: 0,
  };
  return onlyRow(
    await tx.db
      .insert(reconciliations)
      .values({ ...afresh, id: running?.id ?? tx.ids.uuid() })
      .onConflictDoUpdate({ target: reconciliations.id, set: afresh })
      .returning(),
  );
}

export function beginReconciliation(
  ctx: LocalContext,
  options?: { since?: Date },
): Promise<Reconciliation> {
  return inTransaction(ctx, (tx) => startReconciliation(tx, options));
}

/** The gateway has a charge of ours that our rows do not show, so others may be missing too. */
export async function noteLoss(tx: LocalContext): Promise<void> {
  await lockKey(tx.db, 'reconciliation');
  const [running] = await tx.db.select().from(reconciliations).where(IS_RUNNING).for('update');
  if (running?.recovering) return;
  tx.log.warn('The gateway has a charge that the database has lost. Reading its records');
  await startReconciliation(tx, { recovering: true });
  await publishChange(tx, 'console', 'admins');
}

/** Call after `noteLoss`, in the same transaction. */
export async function countMissing(tx: Db, paid: boolean): Promise<void> {
  await tx
    .update(reconciliations)
    .set({
      missing: sql`${reconciliations.missing} + 1`,
      recovered: sql`${reconciliations.recovered} + ${Number(paid)}`,
    })
    .where(IS_RUNNING);
}

/** Undefined if it has been taken up by another, or started afresh. */
export async function saveProgress(
  db: Db,
  { id, turn }: Reconciliation,
  changes: Partial<Reconciliation>,
): Promise<Reconciliation | undefined> {
  const [saved] = await db
    .update(reconciliations)
    .set(changes)
    .where(and(eq(reconciliations.id, id), eq(reconciliations.turn, turn)))
    .returning();
  return saved;
}

export async function recentRecovery({ db, clock }: LocalContext): Promise<Recovery | undefined> {
  const { endedAt, recovered, recovering, startedAt } = reconciliations;
  const lately = and(gt(recovered, 0), gt(endedAt, addMs(clock.now(), -SHOWN_FOR_MS)));
  const [run] = await db
    .select()
    .from(reconciliations)
    .where(and(eq(recovering, true), or(IS_RUNNING, lately)))
    .orderBy(desc(startedAt))
    .limit(1);
  return (
    run && {
      ended_at: run.endedAt?.toISOString() ?? null,
      read_count: run.listed,
      recovered_count: run.recovered,
      gateway_silent: run.failures > 1,
    }
  );
}
