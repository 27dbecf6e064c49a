import { configFrom, type ServerSettings } from '../configure.ts';
import { openDatabase } from '../db/open-database.ts';
import { createLog } from '../log.ts';
import { claimDatabase } from '../modules/installation/claim-database.ts';
import { runUntilStopped } from './lifetime.ts';
import { warningsAbout } from './ready-to-serve.ts';
import { runServer } from './run-server.ts';

export async function serve(settings: ServerSettings): Promise<void> {
  const log = createLog(settings.LOG_LEVEL ?? 'info');
  await runUntilStopped(log, async (lifetime) => {
    const database = await openDatabase(settings, log);
    lifetime.onEnd(() => database.close());
    await claimDatabase(database, 'real');
    for (const warning of warningsAbout(settings)) log.warn(warning);
    await runServer(lifetime, { settings, config: configFrom(settings), database, log });
    log.info({ url: settings.PUBLIC_URL, engine: database.engine }, 'Offertory is ready');
  });
}
