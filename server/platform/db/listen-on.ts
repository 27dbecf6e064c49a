import { Client } from 'pg';
import type { Logger } from 'pino';

const RECONNECT_MS = 1000;

/** Listens on a connection of its own, and makes a new one whenever that breaks or falls silent. */
export async function listenOn(
  url: string,
  channel: string,
  hear: (payload: string | null) => void,
  log: Logger,
  silenceMs: number,
): Promise<() => Promise<void>> {
  let current: Client | undefined;
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  function retry(): void {
    clearTimeout(timer);
    if (!stopped)
      timer = setTimeout(() => void connect().then(() => hear(null), retry), RECONNECT_MS);
  }

  async function connect(): Promise<void> {
    const client = (current = new Client({
      connectionString: url,
      connectionTimeoutMillis: silenceMs,
      query_timeout: silenceMs,
    }));
    const cut = (): void => void client.connection.stream.destroy();
    client.on('error', (err) => log.warn({ err }, 'The listening connection broke'));
    client.on('notification', ({ payload }) => hear(payload ?? null));
    await client.connect();
    // A connection that only listens would never learn that its other end has gone.
    const heartbeat = setInterval(() => void client.query('select 1').catch(cut), 2 * silenceMs);
    client.on('end', () => {
      clearInterval(heartbeat);
      retry();
    });
    await client.query(`listen ${client.escapeIdentifier(channel)}`).catch((error: unknown) => {
      cut();
      throw error;
    });
  }

  await connect();
  return async () => {
    stopped = true;
    clearTimeout(timer);
    await current?.end();
  };
}
