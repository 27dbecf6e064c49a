import { sql } from 'drizzle-orm';
import { queryRows, type Database, type Db } from '../db/database.ts';
import { migrate, assertSchemaNotNewer, schemaVersion } from '../db/migrate.ts';
import { OperatorError } from '../operator-error.ts';
import { readSetting, writeSetting, type Settings } from './settings.ts';

type Origin = Settings['origin']['kind'];

export async function originOf(db: Db): Promise<Origin> {
  // A newer version may keep its settings differently.
  await assertSchemaNotNewer(db);
  return (await schemaVersion(db)) === 0 ? 'unclaimed' : (await readSetting(db, 'origin')).kind;
}

/** Whether any table has a row, be it ours or another program's. */
export async function holdsData(db: Db): Promise<boolean> {
  const tables = await queryRows<{ name: string }>(
    db,
    sql`select format('%I.%I', schemaname, tablename) as name from pg_tables
        where schemaname not in ('pg_catalog', 'information_schema')
          and (schemaname, tablename) <> ('drizzle', '__drizzle_migrations')`,
  );
  for (const { name } of tables) {
    if ((await queryRows(db, sql`select from ${sql.raw(name)} limit 1`)).length > 0) return true;
  }
  return false;
}

/** Brings a database up to date for a demo or for real use, and refuses the other kind untouched. */
export function claimDatabase(database: Database, kind: 'demo' | 'real'): Promise<void> {
  const { db } = database;
  return database.exclusively(async () => {
    const origin = await originOf(db);
    if (kind === 'real' && origin === 'demo') {
      throw new OperatorError(
        'This is a demo database, full of invented gifts. Set another DATA_DIR or DATABASE_URL.',
      );
    }
    if (kind === 'demo' && origin !== 'demo' && (await holdsData(db))) {
      throw new OperatorError(
        'This database holds data that the demo did not create, so the demo will not touch it. ' +
          'Set another DATA_DIR, and leave DATABASE_URL unset.',
      );
    }
    await migrate(database);
    if (origin === 'unclaimed') await writeSetting(db, 'origin', { kind });
  });
}
