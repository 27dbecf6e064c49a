import { fullAdminIds } from '#server/identity/core/change-rights.ts';
import { createConfig, type ServerSettings } from '#server/platform/configure.ts';
import { openDatabase } from '#server/platform/db/open-database.ts';
import { claimDatabase } from '#server/platform/installation/claim-database.ts';
import { createLog } from '#server/platform/log.ts';
import { lowerThreadsPriority } from '#server/platform/threads.ts';
import { runUntilStopped } from './lifetime.ts';
import { warningsAbout } from './ready-to-serve.ts';
import { runServer } from './run-server.ts';

export async function serve(settings: ServerSettings): Promise<void> {
  const log = createLog(settings.LOG_LEVEL ?? 'info');
  lowerThreadsPriority();
  await runUntilStopped(log, async (lifetime) => {
    const database = await openDatabase(settings, log);
    lifetime.onEnd(() => database.close());
    await claimDatabase(database, 'real');
    for (const warning of warningsAbout(settings)) log.warn(warning);
    if ((await fullAdminIds(database.db)).length === 0)
      log.warn('There is no admin yet. Run: offertory create-admin --email ADDRESS --name NAME');
    await runServer(lifetime, { settings, config: createConfig(settings), database, log });
    const { PUBLIC_URL: url, HOST: host, PORT: port } = settings;
    log.info({ url, host, port, engine: database.engine }, 'Offertory is ready');
  });
}
