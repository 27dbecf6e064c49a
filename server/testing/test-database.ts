import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { sql } from 'drizzle-orm';
import { Pool } from 'pg';
import { inject } from 'vitest';
import { writeEmptyCluster } from '#server/platform/db/empty-cluster.ts';
import { startPglite } from '#server/platform/db/open-embedded.ts';
import { openPostgres } from '#server/platform/db/open-postgres.ts';
import { createLog } from '#server/platform/log.ts';
import { emptyDatabase } from '../../scripts/build/empty-database.ts';
import { tempFolder } from './temp-folder.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
    emptyEmbedded: string;
  }
}

export const silent = createLog('silent');

export async function createPostgresUrl() {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = await openPostgres(`${inject('postgresUrl')}/postgres`, silent);
  await admin.executeSql(`create database ${name}`);
  await admin.close();
  return `${inject('postgresUrl')}/${name}`;
}

/** A new database with no tables, on the engine that this run is testing. */
export async function openEmptyDatabase() {
  if (inject('postgresUrl')) return openPostgres(await createPostgresUrl(), silent);
  return startPglite({ loadDataDir: new Blob([await readFile(inject('emptyEmbedded'))]) });
}

/** A new embedded database with no tables, whichever engine this run is testing. */
export async function openEmptyEmbedded() {
  const dataDir = tempFolder();
  await writeEmptyCluster(dataDir, await emptyDatabase());
  return startPglite({ dataDir });
}

/** Runs SQL with every trigger off, as only a superuser could. */
export function pastTheGuards(db, ...statements) {
  return db.transaction(async (tx) => {
    await tx.execute(sql`set local session_replication_role = replica`);
    for (const statement of statements) await tx.execute(sql.raw(statement));
  });
}

/**
 * Runs SQL past the guards again and again. Turning them off makes a connection plan all its
 * statements anew, so on PostgreSQL they stay off in one that does nothing else.
 */
export async function openUnguarded({ db, engine, executeSql }) {
  if (engine === 'embedded')
    return { run: (statement) => pastTheGuards(db, statement), close: () => Promise.resolve() };
  const [{ name }] = (await executeSql('select current_database() as name')).rows;
  const pool = new Pool({
    connectionString: `${inject('postgresUrl')}/${name}`,
    options: '-c session_replication_role=replica -c jit=off',
    idleTimeoutMillis: 0,
  });
  return { run: (statement) => pool.query(statement), close: () => pool.end() };
}
