import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { PGlite, types, type PGliteOptions } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { OperatorError } from '../operator-error.ts';
import { parseInt8, type Database } from './database.ts';
import { DURABLE_START_PARAMS, DurableFs } from './durable-fs.ts';
import { writeEmptyCluster } from './empty-cluster.ts';
import { lockFolder } from './lock-folder.ts';

/** A folder opens only under the minor version of PGlite that made it; another may find it empty. */
export const EMBEDDED_FORMAT = 'pglite 0.6';
const FORMAT_FILE = 'OFFERTORY_FORMAT';

export function embeddedFolder(dataDir: string): string {
  return path.join(dataDir, 'database');
}

/**
 * The engine panics when its journal cannot be written, as on a full disk, and its next query would
 * spin for ever. Only a new start recovers it, so the process ends, as PostgreSQL's own would.
 */
function exitOnPanic(pglite: PGlite): void {
  const exitIfPanic = (error: Error & { severity?: string }): never => {
    if (error.severity !== 'PANIC') throw error;
    console.error(
      `The embedded database has stopped: ${error.message}. What was committed is safe. Mend that, and start again.`,
    );
    process.exit(1);
  };
  const [run, stream] = [pglite.execProtocol.bind(pglite), pglite.execProtocolStream.bind(pglite)];
  pglite.execProtocol = (...given) => run(...given).catch(exitIfPanic);
  pglite.execProtocolStream = (...given) => stream(...given).catch(exitIfPanic);
}

export async function startPglite(options: PGliteOptions): Promise<Database> {
  const pglite = await PGlite.create({ ...options, parsers: { [types.INT8]: parseInt8 } });
  exitOnPanic(pglite);
  const db = drizzle({ client: pglite, casing: 'snake_case' });
  return {
    engine: 'embedded',
    db,
    givingDb: db,
    executeSql(text, values) {
      if (values?.length) return pglite.query(text, values);
      // A script that opens its own transaction and fails would leave the one connection in it.
      return pglite.transaction(async (tx) => {
        const results = await tx.exec(text);
        return { rows: results.flatMap((result) => result.rows) };
      });
    },
    exclusively: (work) => work(),
    listen: (channel, hear) => pglite.listen(channel, hear),
    close: () => pglite.close(),
  };
}

/** Builds the folder under another name first, so that a crash cannot leave half a database. */
async function createFolder(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await fs.rm(draft, { recursive: true, force: true });
  await writeEmptyCluster(draft);
  await fs.writeFile(path.join(draft, FORMAT_FILE), `${EMBEDDED_FORMAT}\n`);
  for (const name of await fs.readdir(draft, { recursive: true })) {
    const file = path.join(draft, name);
    if (!(await fs.stat(file)).isFile()) continue;
    const handle = await fs.open(file, 'r+');
    await handle.sync().finally(() => handle.close());
  }
  await fs.rename(draft, folder);
}

async function checkFormat(folder: string): Promise<void> {
  const file = path.join(folder, FORMAT_FILE);
  if (!existsSync(file)) {
    throw new OperatorError(`${folder} is not an Offertory database. Choose another DATA_DIR.`);
  }
  const format = (await fs.readFile(file, 'utf8')).trim();
  if (format !== EMBEDDED_FORMAT) {
    throw new OperatorError(
      `${folder} is in the format "${format}", and this version reads "${EMBEDDED_FORMAT}". ` +
        'Back it up with the version that made it, and restore the backup with this one.',
    );
  }
}

export async function openEmbedded(dataDir: string): Promise<Database> {
  await fs.mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  try {
    const folder = embeddedFolder(dataDir);
    if (!existsSync(folder)) await createFolder(folder);
    await checkFormat(folder);
    const database = await startPglite({
      fs: new DurableFs(folder),
      startParams: DURABLE_START_PARAMS,
    });
    return { ...database, close: () => database.close().finally(unlock) };
  } catch (error) {
    await unlock();
    throw error;
  }
}
