import { existsSync } from 'node:fs';
import type { Logger } from 'pino';
import type { Settings } from '../environment.ts';
import { OperatorError } from '../operator-error.ts';
import type { Database } from './database.ts';
import { latestSchemaVersion, assertSchemaNotNewer, schemaVersion } from './migrate.ts';
import { embeddedFolder, openEmbedded } from './open-embedded.ts';
import { openPostgres } from './open-postgres.ts';

export function openDatabase(settings: Settings, log: Logger): Promise<Database> {
  const { DATABASE_URL, DATA_DIR } = settings;
  return DATABASE_URL === undefined ? openEmbedded(DATA_DIR) : openPostgres(DATABASE_URL, log);
}

/** For commands that only read: it neither creates a database nor migrates one. */
export async function readingDatabase<Result>(
  settings: Settings,
  log: Logger,
  work: (database: Database) => Promise<Result>,
  { olderWillDo = false } = {},
): Promise<Result> {
  if (settings.DATABASE_URL === undefined && !existsSync(embeddedFolder(settings.DATA_DIR))) {
    throw new OperatorError(
      `There is no database in ${settings.DATA_DIR}. Set DATA_DIR or DATABASE_URL.`,
    );
  }
  const database = await openDatabase(settings, log);
  try {
    await assertSchemaNotNewer(database.db);
    const version = await schemaVersion(database.db);
    if (version === 0) throw new OperatorError('This database holds no Offertory data.');
    if (version < latestSchemaVersion() && !olderWillDo) {
      throw new OperatorError(
        'This database is from an older version. Start the server once to upgrade it.',
      );
    }
    return await work(database);
  } finally {
    await database.close();
  }
}
