import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { SECOND_MS } from '#common/platform/durations.ts';
import {
  allSweepers,
  seedReferenceData,
  socketAccess,
  createApi,
  withPurposes,
  WORKERS,
  type AppContext,
} from '#server/app.ts';
import { serveMetrics } from '#server/metrics/serve-metrics.ts';
import { beginReconciliation } from '#server/payments/core/recovery/reconciliation-store.ts';
import { createProviders, type ServerSettings } from '#server/platform/configure.ts';
import { systemClock, type Config } from '#server/platform/context.ts';
import type { Database } from '#server/platform/db/database.ts';
import { startRemembering } from '#server/platform/db/remember.ts';
import { buildServer } from '#server/platform/http/build-server.ts';
import { pagesFolder } from '#server/platform/http/serve-pages.ts';
import { randomIds } from '#server/platform/ids.ts';
import { startWorkers } from '#server/platform/jobs/jobs.ts';
import { startSweepers } from '#server/platform/jobs/sweepers.ts';
import { startSockets } from '#server/platform/live/start-sockets.ts';
import { measured } from '#server/platform/metrics.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import type { Lifetime } from './lifetime.ts';

// Two folders down from the package, both in source and in the bundle.
const APP_DIR = fileURLToPath(new URL('../../dist/app', import.meta.url));
/** Node accepts one connection in each turn of its loop. Past its usual 511, the rest would try again for up to a minute. */
const BACKLOG = 4096;

export interface ServerPlan {
  settings: ServerSettings;
  config: Config;
  database: Database;
  log: Logger;
  /** Runs before the first request is taken. */
  prepare?(ctx: AppContext, server: FastifyInstance): Promise<void>;
}

async function listen(server: FastifyInstance, { HOST, PORT }: ServerSettings): Promise<void> {
  try {
    await server.listen({ host: HOST, port: PORT, backlog: BACKLOG });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new OperatorError(`Port ${PORT} is in use. Set another PORT.`);
    if (code === undefined) throw error;
    throw new OperatorError(`Cannot listen on HOST ${HOST}, PORT ${PORT}: ${code}`);
  }
}

/** Starts the API, the app and the background work of one process. */
export async function runServer(lifetime: Lifetime, plan: ServerPlan): Promise<void> {
  const { settings, config, database, log } = plan;
  const providers = createProviders(settings, log);
  const { db } = database;
  const ctx = withPurposes({ db, clock: systemClock, ids: randomIds, log, config, providers });
  const giving = { ...ctx, db: database.givingDb };
  await seedReferenceData(ctx);

  const built = existsSync(pagesFolder(APP_DIR));
  if (!built) log.warn('The app is not built, so only the API is served. Run npm run build');
  const server = await buildServer(ctx, createApi(ctx, giving), built ? APP_DIR : null);
  serveMetrics(server, ctx, database, settings.METRICS_TOKEN);
  await plan.prepare?.(ctx, server);
  // The database may have been put back to an earlier state while we were away.
  await beginReconciliation(ctx);
  lifetime.onEnd(await startRemembering(database));
  lifetime.onEnd(await startWorkers(giving, database, WORKERS));
  const stopSockets = await startSockets(server.server, database, socketAccess(ctx), ctx);
  lifetime.onEnd(stopSockets);
  const stopWatching = await ctx.watches.listen(database);
  lifetime.onEnd(stopWatching);
  await listen(server, settings);

  lifetime.onEnd(startSweepers(allSweepers(ctx, giving).map(measured), log));
  lifetime.onNotice(() => {
    server.stopBeingReady();
    return sleep(settings.DRAIN_SECONDS * SECOND_MS);
  });
  // An open socket or a held request would keep the server from closing.
  lifetime.onEnd(() => Promise.all([stopSockets(), stopWatching()]).then(() => server.close()));
}
