import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { createPostgresUrl } from './test-database.ts';

/** Stands between the driver and a new database. `join` gets each client, and a new socket to PostgreSQL. */
export async function startRelay(join) {
  const { hostname, port, pathname, username } = new URL(await createPostgresUrl());
  const sockets = [];
  const relay = createServer((client) => {
    const backend = connect(`${decodeURIComponent(hostname)}/.s.PGSQL.${port}`);
    for (const socket of [client, backend]) sockets.push(socket.on('error', () => undefined));
    join(client, backend);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    relay.close();
  });
  return { url: `postgres://${username}@localhost:${relay.address().port}${pathname}` };
}

export function passBothWays(client, backend) {
  client.pipe(backend).pipe(client);
}
