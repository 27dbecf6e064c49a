import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import type { Logger } from 'pino';
import { HOUR_MS, SECOND_MS } from '#common/platform/durations.ts';
import { startSandbox, type Sandbox } from '#sandbox/start-sandbox.ts';
import type { Transaction } from '#sandbox/world.ts';
import { withPurposes, type AppContext } from '#server/app.ts';
import { withSandbox } from '#server/cli/demo.ts';
import { createConfig, PROVIDER_TIMEOUT_MS, createProviders } from '#server/platform/configure.ts';
import type { Database } from '#server/platform/db/database.ts';
import { migrate } from '#server/platform/db/migrate.ts';
import { openPostgres } from '#server/platform/db/open-postgres.ts';
import { readSettings } from '#server/platform/environment.ts';
import { createLog } from '#server/platform/log.ts';
import { GATEWAY_ENDPOINTS, type GatewayEndpoint } from '#server/providers/gateway.ts';
import { createPaystack } from '#server/providers/paystack/paystack.ts';
import { diceFor, type Dice } from './dice.ts';
import { startProcesses, type Processes } from './processes.ts';
import { steppedDatabase } from './stepped-database.ts';
import { startTimeline, type Timeline } from './timeline.ts';
import type { Weather } from './weather.ts';
import { wireGateway } from './wire-gateway.ts';

/** A call that has reached the gateway. */
export interface GatewayCall {
  endpoint: GatewayEndpoint;
  /** When the request or sweep that made it began. */
  begunAtMs: number;
}

/** The real use cases, on a real database and the sandbox's gateway, with time and chance in our hands. */
export interface Stage {
  ctx: AppContext;
  /** The same database, off the timeline: for setting up before a run, and for judging after it. */
  backstage: AppContext;
  database: Database;
  /** Set once the database has been put back to a backup. Until its recovery has ended, it is Infinity. */
  recoveredAtMs?: number;
  /** What people do when they learn of that. */
  afterRestore: (() => unknown)[];
  timeline: Timeline;
  dice: Dice;
  processes: Processes;
  sandbox: Sandbox;
  weather: Weather;
  /** The gateway's own limits for each minute. */
  limits: Record<GatewayEndpoint, number>;
  /** Hears of each transaction that the gateway opens. */
  onCharge(transaction: Transaction, call: GatewayCall): void;
  /** How often each thing has happened. */
  tally: Record<string, number>;
  count(what: string): void;
  /** Broken invariants. */
  problems: string[];
  close(): Promise<void>;
}

export interface StagePlan {
  clusterUrl: string;
  seed: string;
  weather: Weather;
  /** Of the gateway's default rate limits. */
  limitShare?: number;
}

/** A Sunday, at the time when recurring offerings fall due. */
export const FIRST_SERVICE_MS = Date.parse('2027-01-03T09:00:00Z');

async function createDatabase(
  clusterUrl: string,
  log: Logger,
): Promise<[string, () => Promise<void>]> {
  const name = `simulation_${randomUUID().replaceAll('-', '')}`;
  const admin = await openPostgres(`${clusterUrl}/postgres`, log);
  await admin.executeSql(`create database ${name}`);
  const drop = (): Promise<void> =>
    admin.executeSql(`drop database ${name} with (force)`).then(() => admin.close());
  return [`${clusterUrl}/${name}`, drop];
}

export async function setStage({
  clusterUrl,
  seed,
  weather,
  limitShare = 1,
}: StagePlan): Promise<Stage> {
  const timeline = startTimeline(FIRST_SERVICE_MS - HOUR_MS);
  const dice = diceFor(seed);
  const problems: string[] = [];
  const tally: Record<string, number> = {};
  const log = createLog('error', { write: (line) => problems.push(`No errors: ${line.trim()}`) });
  const processes = startProcesses(
    timeline,
    dice,
    () => stage.weather.crashShare,
    (err) => log.error({ err }, 'A task failed'),
  );

  const [url, drop] = await createDatabase(clusterUrl, log);
  const database = await openPostgres(url, createLog('silent'));
  await migrate(database);
  // Statements are prepared while the tables are empty, and their plans must suit full ones.
  const options = '-c enable_seqscan=off -c jit=off -c synchronous_commit=off';
  const client = new Client({ connectionString: url, options });
  await client.connect();

  const sandbox = await startSandbox({ now: () => timeline.now() });
  const settings = withSandbox(readSettings({}), 'https://give.example.org', sandbox);
  const config = createConfig(settings);
  const limits = config.gatewayCallsPerMinute;
  for (const endpoint of GATEWAY_ENDPOINTS)
    limits[endpoint] = Math.ceil(limits[endpoint] * limitShare);

  const gateway = createPaystack({
    baseUrl: '',
    secretKey: sandbox.world.secretKey,
    timeoutMs: PROVIDER_TIMEOUT_MS,
    log,
    transport: (request) => callGatewayAt(request),
  });
  const backstage = withPurposes({
    db: database.db,
    clock: timeline,
    ids: dice.ids,
    log,
    config,
    providers: { ...createProviders(settings, log), gateway },
  });
  const delayMs = (): number =>
    dice.chance(stage.weather.stallShare) ? dice.between(0, 2 * SECOND_MS) : dice.between(1, 5);

  const newPool = steppedDatabase(client, timeline, processes, delayMs);
  const parts = new WeakMap<object, Pick<AppContext, 'db' | 'providers'>>();

  /** What a process keeps in memory, such as its batches and leased budgets, hangs on these and dies with it. */
  function ownParts(): Pick<AppContext, 'db' | 'providers'> {
    const life = timeline.task()?.life ?? timeline;
    const own = parts.get(life) ?? {
      db: newPool(),
      providers: { ...backstage.providers, gateway: { ...gateway } },
    };
    parts.set(life, own);
    return own;
  }

  const stage: Stage = {
    ctx: {
      ...backstage,
      get db() {
        return ownParts().db;
      },
      get providers() {
        return ownParts().providers;
      },
    },
    backstage,
    database,
    afterRestore: [],
    timeline,
    dice,
    processes,
    sandbox,
    weather,
    limits,
    onCharge: () => undefined,
    tally,
    count: (what) => (tally[what] = (tally[what] ?? 0) + 1),
    problems,
    async close() {
      await Promise.all([client.end(), database.close(), sandbox.close()]);
      await drop();
    },
  };
  const callGatewayAt = wireGateway(stage);
  return stage;
}
