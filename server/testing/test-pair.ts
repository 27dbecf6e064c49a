import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { SECOND_MS } from '#common/platform/durations.ts';
import { LIVE_EVENT } from '#common/platform/live.ts';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { createConfig } from '#server/platform/configure.ts';
import { systemClock } from '#server/platform/context.ts';
import { openPostgres } from '#server/platform/db/open-postgres.ts';
import { readSettings } from '#server/platform/environment.ts';
import { randomIds } from '#server/platform/ids.ts';
import { seedDenomination } from '../../bench/support/congregation.ts';
import { freePort } from '../../scripts/setup/free-port.ts';
import { startThrowAwayPostgres } from '../../scripts/setup/throw-away-postgres.ts';
import { runOffertory } from './run-offertory.ts';
import { tempFolder } from './temp-folder.ts';
import { clientOf } from './test-accounts.ts';
import { silent } from './test-database.ts';

/** Two `offertory serve`, started at once on an empty PostgreSQL of their own, behind a balancer of sorts. */
export async function startPair(moreSettings) {
  const cluster = startThrowAwayPostgres();
  const sandbox = await startSandbox();
  const { world } = sandbox;
  const settings = {
    DATABASE_URL: `${cluster.url}/postgres`,
    PUBLIC_URL: 'https://give.example.org',
    TRUSTED_PROXIES: 'none',
    APP_SECRET: 'a secret that is just long enough',
    PAYSTACK_SECRET_KEY: world.secretKey,
    PAYSTACK_BASE_URL: sandbox.paystackUrl,
    ARKESEL_API_KEY: world.smsKey,
    SMS_SENDER: 'Offertory',
    ARKESEL_BASE_URL: sandbox.arkeselUrl,
    ...moreSettings,
  };
  const ports = [await freePort(), await freePort()];
  const start = (PORT) => runOffertory(['serve'], tempFolder(), { ...settings, PORT });
  const servers = ports.map(start);
  const database = await openPostgres(settings.DATABASE_URL, silent);
  let over = false;
  onTestFinished(async () => {
    over = true;
    await Promise.all(servers.map((server) => server.stop('SIGKILL')));
    await Promise.all([sandbox.close(), database.close()]);
    cluster.stop();
  });
  await Promise.all(servers.map((server) => server.ready()));

  const config = { ...createConfig(readSettings(settings)), channels: { sms: false, mail: false } };
  const { db } = database;
  const assemblies = await seedDenomination({
    db,
    clock: systemClock,
    ids: randomIds,
    config,
    log: silent,
  });
  const origins = servers.map(({ origin }) => origin);
  const statuses = new Set();
  let turn = 0;

  /** Tries each process in turn until one answers 200, as an outbox or the gateway would. */
  async function untilAnswered(send) {
    for (;;) {
      if (over) return new Promise(() => undefined);
      const answer = await send(origins[(turn += 1) % 2]).catch(() => undefined);
      statuses.add(answer?.status ?? 'no answer');
      if (answer?.status === 200) return answer.body;
      await sleep(answer ? 500 : 200);
    }
  }
  world.carryWebhook = (body, signature) =>
    void untilAnswered((origin) =>
      clientOf(origin, undefined, { 'x-paystack-signature': signature }).post(
        'webhooks/paystack',
        Buffer.from(body),
      ),
    );

  return {
    world,
    db,
    assemblies,
    origins,
    statuses,
    untilAnswered,
    restartDatabase: cluster.restart,
    pauseDatabase: cluster.pause,
    kill: (which) => servers[which].stop('SIGKILL'),
    revive: (which) => (servers[which] = start(ports[which])).ready(),
    checkLedger: async () =>
      (await runOffertory(['check-ledger'], tempFolder(), settings).ended).code,

    /** A socket to one process, which keeps coming back to it. */
    listen(which, token) {
      const options = { auth: { token }, transports: ['websocket'], forceNew: true };
      const socket = io(origins[which], { ...options, reconnectionDelayMax: SECOND_MS });
      const seen = { socket, connections: 0, topics: [] };
      socket.on('connect', () => (seen.connections += 1));
      socket.on(LIVE_EVENT, (topic) => seen.topics.push(topic));
      onTestFinished(() => void socket.close());
      return seen;
    },
  };
}
