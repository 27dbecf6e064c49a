import { seedReferenceData } from '#server/app.ts';
import { createConfig, createProviders } from '#server/platform/configure.ts';
import { inTransaction, systemClock, type Context } from '#server/platform/context.ts';
import { openDatabase } from '#server/platform/db/open-database.ts';
import type { Settings } from '#server/platform/environment.ts';
import { randomIds } from '#server/platform/ids.ts';
import { claimDatabase, originOf } from '#server/platform/installation/claim-database.ts';
import { createLog } from '#server/platform/log.ts';

/** For a command that changes data. A database that is not there yet is made. */
export async function withDatabase<Result>(
  settings: Settings,
  work: (ctx: Context) => Promise<Result>,
): Promise<Result> {
  const log = createLog('error');
  const database = await openDatabase(settings, log);
  try {
    const { db } = database;
    await claimDatabase(database, (await originOf(db)) === 'demo' ? 'demo' : 'real');
    // No token is signed here.
    const filled = {
      ...settings,
      PUBLIC_URL: settings.PUBLIC_URL ?? `http://localhost:${settings.PORT}`,
      APP_SECRET: '',
      PAYSTACK_SECRET_KEY: settings.PAYSTACK_SECRET_KEY ?? '',
    };
    const ctx: Context = {
      db,
      clock: systemClock,
      ids: randomIds,
      log,
      config: createConfig(filled),
      providers: createProviders(filled, log),
    };
    await inTransaction(ctx, seedReferenceData);
    return await work(ctx);
  } finally {
    await database.close();
  }
}
