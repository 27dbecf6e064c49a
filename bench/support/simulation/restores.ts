import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { listTables } from '#server/backup/list-tables.ts';
import { inspectBackup, restoreBackup } from '#server/backup/restore-backup.ts';
import { writeBackup } from '#server/backup/write-backup.ts';
import {
  beginReconciliation,
  runningReconciliation,
} from '#server/payments/core/recovery/reconciliation-store.ts';
import { reconcile } from '#server/payments/reconciliation/reconcile.ts';
import type { Db } from '#server/platform/db/database.ts';
import { sendRequest } from './send-request.ts';
import type { Stage } from './stage.ts';

const OUTAGE_MS = 2 * MINUTE_MS;

async function eraseRows(db: Db): Promise<void> {
  await db.transaction(async (tx) => {
    const tables = (await listTables(tx)).map(({ name }) => sql.identifier(name));
    await tx.execute(sql`set local session_replication_role = replica`);
    await tx.execute(sql`truncate ${sql.join(tables, sql`, `)}`);
  });
}

/** Sweeps whenever the running reconciliation is due, until it has ended. */
async function sweepToEnd({ ctx, backstage, processes, timeline }: Stage): Promise<void> {
  for (;;) {
    const running = await runningReconciliation(backstage.db).finally(timeline.hold());
    if (!running) return;
    await timeline.sleep(Math.max(running.dueAt.getTime() - timeline.nowMs(), SECOND_MS));
    await processes.serve('sweep reconciliation', () => reconcile(ctx));
  }
}

/** The nightly check's comparison with the gateway. */
export async function reconcileAtNight(stage: Stage): Promise<void> {
  await sendRequest(stage, 'nightly check', () => beginReconciliation(stage.ctx));
  await sweepToEnd(stage);
}

/** Takes a backup now. After a while every process dies, and the database is restored from it. */
export async function backUpAndRestore(
  stage: Stage,
  afterMs: number,
  onLoss: () => void,
): Promise<void> {
  const { backstage, database, processes, timeline } = stage;
  const folder = await mkdtemp(path.join(tmpdir(), 'offertory-backup-')).finally(timeline.hold());
  const file = path.join(folder, 'nightly.gz');
  await writeBackup(database.db, file).finally(timeline.hold());
  await timeline.sleep(afterMs);

  const startAgain = processes.stopAll();
  stage.recoveredAtMs = Infinity;
  await timeline.sleep(OUTAGE_MS);
  const resume = timeline.hold();
  await eraseRows(database.db);
  await restoreBackup(database, file, await inspectBackup(file), backstage);
  await rm(folder, { recursive: true });
  resume();
  stage.count('restore');
  onLoss();
  startAgain();
  for (const react of stage.afterRestore)
    timeline.after(stage.dice.between(0, 30 * SECOND_MS), react);
  await sweepToEnd(stage);
  stage.recoveredAtMs = timeline.nowMs();
}
