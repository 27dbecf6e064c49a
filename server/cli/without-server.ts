import { configFrom, providersFrom } from '../configure.ts';
import { inTransaction, systemClock, type Context } from '../context.ts';
import { openDatabase } from '../db/open-database.ts';
import { randomIds } from '../ids.ts';
import { createLog } from '../log.ts';
import { shipReferenceData } from '../modules.ts';
import { claimDatabase, originOf } from '../modules/installation/claim-database.ts';
import type { Settings } from '../settings.ts';

/** For a command that changes data. A database that is not there yet is made. */
export async function withoutServer<Result>(
  settings: Settings,
  work: (ctx: Context) => Promise<Result>,
): Promise<Result> {
  const log = createLog('error');
  const database = await openDatabase(settings, log);
  try {
    const { db } = database;
    await claimDatabase(database, (await originOf(db)) === 'demo' ? 'demo' : 'real');
    // No token is signed here, and no job is owed: a running server's sweepers see to the rest.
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
      config: configFrom(filled),
      jobs: { enqueue: () => Promise.resolve() },
      providers: providersFrom(filled, log),
    };
    await inTransaction(ctx, shipReferenceData);
    return await work(ctx);
  } finally {
    await database.close();
  }
}
