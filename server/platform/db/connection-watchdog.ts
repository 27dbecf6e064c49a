import type { Socket } from 'node:net';
import { Client, DatabaseError, type ClientBase } from 'pg';
import type { Logger } from 'pino';
import { SECOND_MS } from '#common/platform/durations.ts';

/** How long a query may go unanswered before the database is asked about it, and how long it has to say. */
export const SILENCE_MS = 8 * SECOND_MS;

/** The driver's own state, which its types leave out. */
type Watched = ClientBase & { readyForQuery: boolean; connection: { stream: Socket } };

export interface Watchdog {
  /** Call it before the connection's first query. */
  watch(client: ClientBase): Promise<void>;
  stop(): void;
}

/** A backend that has only just gone idle may have its answer on the way. */
const AT_WORK = `select pid from pg_stat_activity where pid = any($1)
  and (state not like 'idle%' or state_change > now() - interval '2 seconds')`;

/** Asks over a new connection. A database that cannot be reached is at work on nothing. */
async function backendsAtWork(url: string, pids: number[], limitMs: number): Promise<number[]> {
  const client = new Client({
    connectionString: url,
    connectionTimeoutMillis: limitMs,
    query_timeout: limitMs,
  });
  client.on('error', () => undefined);
  try {
    await client.connect();
    return (await client.query<{ pid: number }>(AT_WORK, [pids])).rows.map(({ pid }) => pid);
  } catch (error) {
    // A refusal, such as for too many connections, comes from a database that is alive.
    return error instanceof DatabaseError ? pids : [];
  } finally {
    void client.end();
  }
}

/**
 * Cuts connections whose answer will never come, as when the database has frozen or a failover has
 * dropped them without a word. A time limit would also cut backups, and queries that wait for a lock.
 */
export function startWatchdog(url: string, log: Logger, silenceMs = SILENCE_MS): Watchdog {
  const watched = new Map<Watched, { pid: number; trafficBytes?: number }>();
  let looking = false;

  const trafficOf = ({ connection: { stream } }: Watched): number =>
    stream.bytesRead + stream.bytesWritten;
  const isSilent = (client: Watched): boolean =>
    !client.readyForQuery && watched.get(client)?.trafficBytes === trafficOf(client);

  async function cutSilent(): Promise<void> {
    const silent = [...watched].filter(([client]) => isSilent(client));
    for (const [client, seen] of watched) seen.trafficBytes = trafficOf(client);
    if (silent.length === 0) return;
    const pids = silent.map(([, { pid }]) => pid);
    const atWork = await backendsAtWork(url, pids, silenceMs);
    for (const [client, { pid }] of silent) {
      if (atWork.includes(pid) || !isSilent(client)) continue;
      log.warn('A database connection stopped answering, and was closed');
      client.connection.stream.destroy();
    }
  }

  const timer = setInterval(() => {
    if (looking) return;
    looking = true;
    void cutSilent().finally(() => (looking = false));
  }, silenceMs).unref();

  return {
    async watch(client) {
      const seen = { pid: 0 };
      watched.set(client as Watched, seen);
      client.once('end', () => watched.delete(client as Watched));
      // The keepalives make the database drop its end of a lost connection too, and so free its locks.
      const { rows } = await client.query<{ pid: number }>(
        `select pg_backend_pid() as pid, set_config('tcp_keepalives_idle', '30', false),
           set_config('tcp_keepalives_interval', '10', false), set_config('tcp_keepalives_count', '3', false)`,
      );
      seen.pid = rows[0]?.pid ?? 0;
    },
    stop: () => clearInterval(timer),
  };
}
