import { createWriteStream, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'drizzle-orm';
import type { z } from 'zod';
import { NO_TIME_LIMITS, onSnapshot, queryRows, type Db } from '#server/platform/db/database.ts';
import { schemaVersion } from '#server/platform/db/migrate.ts';
import { explainFileError, OperatorError } from '#server/platform/operator-error.ts';
import type { header, marker } from './backup-format.ts';
import { listTables, type Table } from './list-tables.ts';

/** Most of a backup is ids and files, on which more effort gains little. */
const GZIP_LEVEL = 3;

function line(value: z.input<typeof header | typeof marker>): string {
  return `${JSON.stringify(value)}\n`;
}

async function* rowsOf(tx: Db, table: Table): AsyncGenerator<string[]> {
  await tx.execute(
    sql`declare backup no scroll cursor for
        select to_jsonb(whole_row)::text as json from ${sql.identifier(table.name)} whole_row`,
  );
  for (;;) {
    const rows = await queryRows<{ json: string }>(
      tx,
      sql.raw(`fetch ${table.batchRows} from backup`),
    );
    if (rows.length === 0) break;
    yield rows.map((row) => `${row.json}\n`);
  }
  await tx.execute(sql`close backup`);
}

/** Streams one snapshot to a file, which appears only once it is whole. Gives the rows written. */
export async function writeBackup(db: Db, file: string): Promise<number> {
  const draft = `${file}.partial`;
  let rowCount = 0;
  async function* content(tx: Db): AsyncGenerator<string> {
    await tx.execute(NO_TIME_LIMITS);
    // The same rows then make the same lines on any server.
    await tx.execute(sql`set local timezone = 'UTC'`);
    yield line({ format: 'offertory-backup', schema_version: await schemaVersion(tx) });
    for (const table of await listTables(tx)) {
      yield line(['table', table.name]);
      for await (const rows of rowsOf(tx, table)) {
        rowCount += rows.length;
        yield rows.join('');
      }
    }
    yield line(['end', rowCount]);
  }
  try {
    // The rename would find this only after all the work.
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
      throw new OperatorError(`Cannot write ${file}: it is a folder. Name a file in it.`);
    await onSnapshot(db, (tx) =>
      pipeline(
        content(tx),
        createGzip({ level: GZIP_LEVEL }),
        createWriteStream(draft, { mode: 0o600, flush: true }),
      ),
    );
    await rename(draft, file);
  } catch (error) {
    throw explainFileError('write', file, error);
  } finally {
    // A path that cannot be written fails here too, and must not hide the first error.
    await rm(draft, { force: true }).catch(() => undefined);
  }
  return rowCount;
}
