import { inspectBackup, restoreBackup } from '#server/backup/restore-backup.ts';
import { writeBackup } from '#server/backup/write-backup.ts';
import { openDatabase, readingDatabase } from '#server/platform/db/open-database.ts';
import type { Settings } from '#server/platform/environment.ts';
import { createLog } from '#server/platform/log.ts';

export async function backup(settings: Settings, file: string): Promise<void> {
  const rowCount = await readingDatabase(
    settings,
    createLog('error'),
    ({ db }) => writeBackup(db, file),
    // The time for a backup is before an upgrade.
    { olderWillDo: true },
  );
  console.log(`Wrote ${rowCount} rows to ${file}. It holds personal data: keep it safe.`);
}

export async function restore(settings: Settings, file: string): Promise<void> {
  const version = await inspectBackup(file);
  const database = await openDatabase(settings, createLog('error'));
  try {
    console.log(`Restored ${await restoreBackup(database, file, version)} rows from ${file}.`);
    console.log(
      "When the server starts, it brings back what was paid since then from the gateway's records.",
    );
  } finally {
    await database.close();
  }
}
