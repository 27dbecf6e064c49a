import { sql } from 'drizzle-orm';
import type { Database, Db } from '../db/database.ts';
import { latestSchemaVersion, migrate, schemaVersion } from '../db/migrate.ts';
import { holdsData } from '../modules/installation/claim-database.ts';
import { OperatorError } from '../operator-error.ts';
import { batchRows } from './backup-format.ts';
import { listTables, type Table } from './list-tables.ts';
import { readBackup } from './read-backup.ts';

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

async function loadRows(tx: Db, file: string): Promise<number> {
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
  let rowCount = 0;
  const flush = async (): Promise<void> => {
    if (!table || batch.length === 0) return;
    const name = sql.identifier(table.name);
    await tx.execute(
      sql`insert into ${name}
          select * from jsonb_populate_recordset(null::${name}, ${`[${batch.join(',')}]`}::text::jsonb)`,
    );
    rowCount += batch.length;
    batch = [];
  };
  for await (const item of readBackup(file)) {
    if (item.kind === 'table') {
      await flush();
      table = tables.find(({ name }) => name === item.name);
      if (!table) throw new OperatorError(`${file} holds a table that is not ours: ${item.name}`);
    } else if (item.kind === 'row') {
      batch.push(item.json);
      if (table && batch.length >= batchRows(table)) await flush();
    }
  }
  await flush();
  await tx.execute(sql`set constraints all immediate`);
  await deferSelfKeys('not deferrable');
  return rowCount;
}

/**
 * Restores into an empty database, all or nothing, with the ledger's guards on. The rows go into
 * the schema that they came from, which is then migrated like any other. Gives the rows restored.
 */
export function restoreBackup(database: Database, file: string, version: number): Promise<number> {
  const { db } = database;
  return database.exclusively(async () => {
    if ((await holdsData(db)) || (await schemaVersion(db)) > version) {
      throw new OperatorError(
        'This database is not empty, and a restore never overwrites. Set a new DATA_DIR or DATABASE_URL.',
      );
    }
    await migrate(database, version);
    const rowCount = await db.transaction((tx) => loadRows(tx, file));
    await migrate(database);
    return rowCount;
  });
}
