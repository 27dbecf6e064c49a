import { desc, eq, isNotNull, isNull } from 'drizzle-orm';
import type { LedgerCheck, LedgerProgress } from '#common/console/api/admin-home.ts';
import { alertAdmins } from '#server/payments/core/alert-admins.ts';
import { startReconciliation } from '#server/payments/core/recovery/reconciliation-store.ts';
import { auditStaff, recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { integrityRuns, type IntegrityRun } from '../core/tables/records.ts';

const IS_RUNNING = isNull(integrityRuns.at);

export async function lastLedgerCheck(db: Db): Promise<LedgerCheck | null> {
  const [last] = await db
    .select()
    .from(integrityRuns)
    .where(isNotNull(integrityRuns.at))
    .orderBy(desc(integrityRuns.at))
    .limit(1);
  return last?.at
    ? { at: last.at.toISOString(), rule_count: last.checked.length, broken: last.broken }
    : null;
}

export async function runningCheck(db: Db): Promise<IntegrityRun | undefined> {
  const [run] = await db.select().from(integrityRuns).where(IS_RUNNING);
  return run;
}

export async function readProgress(
  db: Db,
  checks: readonly IntegrityCheck[],
): Promise<LedgerProgress | null> {
  const run = await runningCheck(db);
  return run ? { done: run.checked.length, rule_count: checks.length } : null;
}

/** The table's keys allow one check at a time, and one for each night, across all processes. */
export function beginCheck(
  ctx: LocalContext,
  { night, caller }: { night?: string; caller?: SignedInCaller },
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const id = tx.ids.uuid();
    const begun = await tx.db
      .insert(integrityRuns)
      .values({ id, night })
      .onConflictDoNothing()
      .returning();
    if (begun.length === 0) return;
    await startReconciliation(tx);
    if (caller) await auditStaff(tx, caller, { action: 'ledger.check_started', subjectId: id });
    await publishChange(tx, 'console', 'admins');
  });
}

/** Its alerts are in the same commit, so a crash can neither lose nor repeat them. */
export async function endCheck(
  tx: LocalContext,
  { id, night, broken }: IntegrityRun,
): Promise<void> {
  const before = await lastLedgerCheck(tx.db);
  await tx.db.update(integrityRuns).set({ at: tx.clock.now() }).where(eq(integrityRuns.id, id));
  await recordAudit(tx, {
    action: 'ledger.checked',
    subjectId: id,
    after: { broken: broken.map(({ rule }) => rule) },
  });
  if (broken.length === 0) return;
  tx.log.error({ broken }, 'The ledger check found broken rules');
  // Someone who is mending the books may check again and again.
  if (night !== null || !before?.broken.length) await alertAdmins(tx, 'ledger_broken');
}
