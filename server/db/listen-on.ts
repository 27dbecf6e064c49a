import { Client } from 'pg';
import type { Logger } from 'pino';

const RECONNECT_MS = 1000;

/** Listens on a connection of its own, and makes a new one whenever that breaks. */
export async function listenOn(
  url: string,
  channel: string,
  hear: (payload: string | null) => void,
  log: Logger,
): Promise<() => Promise<void>> {
  let client: Client | undefined;
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  function retry(): void {
    clearTimeout(timer);
    if (!stopped)
      timer = setTimeout(() => void connect().then(() => hear(null), retry), RECONNECT_MS);
  }

  async function connect(): Promise<void> {
    client = new Client({ connectionString: url, keepAlive: true });
    client.on('error', (err) => log.warn({ err }, 'The listening connection broke'));
    client.on('notification', ({ payload }) => hear(payload ?? null));
    await client.connect();
    client.on('end', retry);
    await client.query(`listen ${client.escapeIdentifier(channel)}`);
  }

  await connect();
  return async () => {
    stopped = true;
    clearTimeout(timer);
    await client?.end();
  };
}
