import { drizzle } from 'drizzle-orm/node-postgres';
import { Pool, types } from 'pg';
import type { Logger } from 'pino';
import { checkConnection } from './check-connection.ts';
import { SILENCE_MS, startWatchdog } from './connection-watchdog.ts';
import { parseInt8, type Database } from './database.ts';
import { createListener } from './listen-on.ts';
import { orderlyPool } from './orderly-pool.ts';
import { PreparedStatementClient } from './remembering-client.ts';

const POOL_SIZE = 10;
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
  const pool = new Pool({
    connectionString: url,
    Client: PreparedStatementClient,
    max: POOL_SIZE,
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool waits for it, though its types do not say so.
    async onConnect(client) {
      await watchdog.watch(client);
      // Compiling a query takes longer than any of ours would win back.
      await client.query('set jit = off');
    },
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idleTimeoutMillis: IDLE_TIMEOUT_MS,
  });
  // Without listeners, a restart of the database would end this process.
  pool.on('error', (err) => log.warn({ err }, 'An idle database connection broke'));
  pool.on('connect', (client) => {
    client.on('error', (err) => log.debug({ err }, 'A database connection broke'));
  });

  const close = (): Promise<void> => pool.end().finally(() => watchdog.stop());

  try {
    await checkConnection(pool);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    engine: 'postgres',
    db: drizzle(orderlyPool(pool), { casing: 'snake_case' }),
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
      busy: pool.totalCount - pool.idleCount,
      idle: pool.idleCount,
      waiting: pool.waitingCount,
    }),
    close,
  };
}
