import { drizzle } from 'drizzle-orm/node-postgres';
import { types, type PoolConfig } from 'pg';
import type { Logger } from 'pino';
import { checkConnection } from './check-connection.ts';
import { SILENCE_MS, startWatchdog } from './connection-watchdog.ts';
import { parseInt8, type Database } from './database.ts';
import { createListener } from './listen-on.ts';
import { orderlyPool } from './orderly-pool.ts';
import { GivingPool, YieldingPool } from './pools.ts';

const CONNECT_TIMEOUT_MS = 10_000;
/** A new connection must read the catalogue and plan its statements again, so a lull closes none. */
const IDLE_TIMEOUT_MS = 300_000;
const EXCLUSIVE_LOCK = "hashtextextended('offertory:exclusive', 0)";

// Drizzle reads its parsers from the driver's global table.
types.setTypeParser(types.builtins.INT8, parseInt8);

export async function openPostgres(
  url: string,
  log: Logger,
  silenceMs = SILENCE_MS,
): Promise<Database> {
  const watchdog = startWatchdog(url, log, silenceMs);
  const config: PoolConfig = {
    connectionString: url,
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool waits for it, though its types do not say so.
    async onConnect(client) {
      await watchdog.watch(client);
      // Compiling a query takes longer than any of ours would win back.
      await client.query('set jit = off');
    },
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idleTimeoutMillis: IDLE_TIMEOUT_MS,
  };
  const [pool, givingPool] = [new YieldingPool(config), new GivingPool(config)];
  // Without listeners, a restart of the database would end this process.
  for (const each of [pool, givingPool]) {
    each.on('error', (err) => log.warn({ err }, 'An idle database connection broke'));
    each.on('connect', (client) => {
      client.on('error', (err) => log.debug({ err }, 'A database connection broke'));
    });
  }
  const inBoth = (count: `${'total' | 'idle' | 'waiting'}Count`): number =>
    pool[count] + givingPool[count];

  async function close(): Promise<void> {
    await Promise.all([pool.end(), givingPool.end()]).finally(() => watchdog.stop());
  }

  try {
    await checkConnection(pool);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    engine: 'postgres',
    db: drizzle(orderlyPool(pool), { casing: 'snake_case' }),
    givingDb: drizzle(orderlyPool(givingPool), { casing: 'snake_case' }),
    executeSql: (text, values) => pool.query(text, values),
    async exclusively(work) {
      const client = await pool.connect();
      try {
        await client.query(`select pg_advisory_lock(${EXCLUSIVE_LOCK})`);
        return await work();
      } finally {
        // Closing the connection frees the lock whatever state the work left it in.
        client.release(true);
      }
    },
    listen: createListener(url, log, silenceMs),
    connections: () => ({
      busy: inBoth('totalCount') - inBoth('idleCount'),
      idle: inBoth('idleCount'),
      waiting: inBoth('waitingCount'),
    }),
    close,
  };
}
