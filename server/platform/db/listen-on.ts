import { Client, escapeIdentifier } from 'pg';
import type { Logger } from 'pino';
import type { Database } from './database.ts';

const RECONNECT_MS = 1000;

/** Listens to every channel on one connection, and makes a new one whenever that breaks or falls silent. */
export function createListener(url: string, log: Logger, silenceMs: number): Database['listen'] {
  const hearers = new Set<{ channel: string; hear: (payload: string | null) => void }>();
  let current: Client | undefined;
  let timer: NodeJS.Timeout | undefined;

  function retry(): void {
    clearTimeout(timer);
    const tellOfGap = (): void => hearers.forEach(({ hear }) => hear(null));
    if (current) timer = setTimeout(() => void connect().then(tellOfGap, retry), RECONNECT_MS);
  }

  const subscribe = (client: Client): Promise<unknown> =>
    client.query(
      [...hearers].map(({ channel }) => `listen ${escapeIdentifier(channel)};`).join(''),
    );

  async function connect(): Promise<void> {
    const client = (current = new Client({
      connectionString: url,
      connectionTimeoutMillis: silenceMs,
      query_timeout: silenceMs,
    }));
    const cut = (): void => void client.connection.stream.destroy();
    client.on('error', (err) => log.warn({ err }, 'The listening connection broke'));
    client.on('notification', ({ channel, payload }) => {
      for (const hearer of hearers) if (hearer.channel === channel) hearer.hear(payload ?? null);
    });
    await client.connect();
    // A connection that only listens would never learn that its other end has gone.
    const heartbeat = setInterval(() => void client.query('select 1').catch(cut), 2 * silenceMs);
    client.on('end', () => {
      clearInterval(heartbeat);
      if (client === current) retry();
    });
    await subscribe(client).catch((error: unknown) => {
      cut();
      throw error;
    });
  }

  return async (channel, hear) => {
    const hearer = { channel, hear };
    hearers.add(hearer);
    await (current ? subscribe(current) : connect());
    return async () => {
      hearers.delete(hearer);
      if (hearers.size > 0) return;
      const last = current;
      current = undefined;
      clearTimeout(timer);
      await last?.end();
    };
  };
}
