import { fileURLToPath } from 'node:url';
import { sql } from 'drizzle-orm';
import { readMigrationFiles, type MigrationMeta } from 'drizzle-orm/migrator';
import { PgDialect, type PgSession } from 'drizzle-orm/pg-core';
import { OperatorError } from '../operator-error.ts';
import { refuseUnfit } from './check-database.ts';
import { onlyRow, queryRows, type Database, type Db } from './database.ts';

// The build copies the folder next to the bundle, so this holds in source and in dist.
const CONFIG = { migrationsFolder: fileURLToPath(new URL('migrations', import.meta.url)) };

function allMigrations(): MigrationMeta[] {
  return readMigrationFiles(CONFIG);
}

/** The schema's version is the number of migrations that made it. */
export function latestSchemaVersion(): number {
  return allMigrations().length;
}

export async function schemaVersion(db: Db): Promise<number> {
  const journal = sql`select to_regclass('drizzle.__drizzle_migrations') is not null as found`;
  if (!onlyRow(await queryRows<{ found: boolean }>(db, journal)).found) return 0;
  const applied = sql`select count(*) as version from drizzle.__drizzle_migrations`;
  return onlyRow(await queryRows<{ version: number }>(db, applied)).version;
}

export async function assertSchemaNotNewer(db: Db): Promise<void> {
  if ((await schemaVersion(db)) > latestSchemaVersion()) {
    throw new OperatorError(
      'This database was last used by a newer version of Offertory. It has not been touched.',
    );
  }
}

/** Migrates in one transaction, to the latest version or the one given. Call it `exclusively`. */
export async function migrate({ db }: Database, toVersion?: number): Promise<void> {
  await refuseUnfit(db);
  await assertSchemaNotNewer(db);
  const session = db._.session as unknown as PgSession;
  await new PgDialect().migrate(allMigrations().slice(0, toVersion), session, CONFIG);
}
