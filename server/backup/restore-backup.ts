import { sql } from 'drizzle-orm';
import { startReconciliation } from '#server/payments/core/recovery/reconciliation-store.ts';
import { systemClock, type LocalContext } from '#server/platform/context.ts';
import { NO_TIME_LIMITS, type Database, type Db } from '#server/platform/db/database.ts';
import {
  latestSchemaVersion,
  migrate,
  assertSchemaNotNewer,
  schemaVersion,
} from '#server/platform/db/migrate.ts';
import { randomIds } from '#server/platform/ids.ts';
import { holdsData } from '#server/platform/installation/claim-database.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import { listTables, type Table } from './list-tables.ts';
import { readBackup } from './read-backup.ts';

const BATCH_LENGTH = 1_000_000;

/** Reads the whole file, so that a bad one is refused before any database is touched. */
export async function inspectBackup(file: string): Promise<number> {
  let version = 0;
  for await (const item of readBackup(file)) {
    if (item.kind === 'header') version = item.schemaVersion;
  }
  if (version > latestSchemaVersion()) {
    throw new OperatorError(`${file} was made by a newer version of Offertory.`);
  }
  return version;
}

/** Only the columns that the rows have are written, so that none becomes null in place of its default. */
async function addRows(tx: Db, table: Table, rows: string[]): Promise<void> {
  const given = JSON.parse(rows[0] ?? '{}') as object;
  const name = sql.identifier(table.name);
  const columns = sql.join(
    table.columns.filter((column) => column in given).map((column) => sql.identifier(column)),
    sql`, `,
  );
  await tx.execute(
    sql`insert into ${name} (${columns}) select ${columns}
        from jsonb_populate_recordset(null::${name}, ${`[${rows.join(',')}]`}::text::jsonb)`,
  );
}

export async function loadRows(tx: Db, file: string): Promise<number> {
  await tx.execute(NO_TIME_LIMITS);
  // The backup has its own list of what the nightly check has yet to see.
  await tx.execute(sql`select set_config('offertory.restoring', 'on', true)`);
  const tables = await listTables(tx);
  // A row may point to one of its own table that comes later, so those keys are checked at the end.
  const deferSelfKeys = async (how: string): Promise<void> => {
    for (const { name, selfKeys } of tables) {
      for (const key of selfKeys) {
        await tx.execute(
          sql`alter table ${sql.identifier(name)} alter constraint ${sql.identifier(key)} ${sql.raw(how)}`,
        );
      }
    }
  };
  await deferSelfKeys('deferrable initially deferred');
  let table: Table | undefined;
  let batch: string[] = [];
  let batchLength = 0;
  let rowCount = 0;
  const flush = async (): Promise<void> => {
    if (!table || batch.length === 0) return;
    await addRows(tx, table, batch);
    rowCount += batch.length;
    [batch, batchLength] = [[], 0];
  };
  for await (const item of readBackup(file)) {
    if (item.kind === 'table') {
      await flush();
      table = tables.find(({ name }) => name === item.name);
      if (!table) throw new OperatorError(`${file} holds a table that is not ours: ${item.name}`);
    } else if (item.kind === 'row') {
      batch.push(item.json);
      batchLength += item.json.length;
      if (batchLength >= BATCH_LENGTH) await flush();
    }
  }
  await flush();
  await tx.execute(sql`set constraints all immediate`);
  await deferSelfKeys('not deferrable');
  // Without statistics, the first requests would be planned as if the tables were empty.
  await tx.execute(
    sql`analyze ${sql.join(
      tables.map(({ name }) => sql.identifier(name)),
      sql`, `,
    )}`,
  );
  return rowCount;
}

/**
 * Restores into an empty database, all or nothing, with the ledger's guards on. The rows go into
 * the schema that they came from, which is then migrated like any other. Gives the rows restored.
 */
export function restoreBackup(
  database: Database,
  file: string,
  version: number,
  ctx: Pick<LocalContext, 'clock' | 'ids'> = { clock: systemClock, ids: randomIds },
): Promise<number> {
  const { db } = database;
  return database.exclusively(async () => {
    await assertSchemaNotNewer(db);
    if ((await holdsData(db)) || (await schemaVersion(db)) > version) {
      throw new OperatorError(
        'This database is not empty, and a restore never overwrites. Set a new DATA_DIR or DATABASE_URL.',
      );
    }
    await migrate(database, version);
    const rowCount = await db.transaction((tx) => loadRows(tx, file));
    await migrate(database);
    // Whatever was paid since the backup is known to the gateway alone.
    await db.transaction((tx) => startReconciliation({ ...ctx, db: tx }, { recovering: true }));
    return rowCount;
  });
}
