import { once } from 'node:events';
import { createServer } from 'node:http';
import { io } from 'socket.io-client';
import { onTestFinished, vi } from 'vitest';
import { LIVE_EVENT, MISSED_EVENT } from '#common/platform/live.ts';
import { socketAccess } from '#server/app.ts';
import { startSockets } from '#server/platform/live/start-sockets.ts';

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** Serves sockets on a port of their own, as a process other than the API's would. */
export async function serveSockets({ ctx, database }) {
  const http = createServer();
  const stop = await startSockets(http, database, socketAccess(ctx), ctx);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    await stop();
    await once(http.close(), 'close');
  });

  /** Gives the socket and the topics that it hears, or throws why it was refused. */
  function connect(token, { transports = ['websocket'], away_ms } = {}) {
    const socket = io(`http://127.0.0.1:${http.address().port}`, {
      auth: { token, away_ms },
      transports,
      reconnection: false,
      forceNew: true,
    });
    const heard = [];
    socket.on(LIVE_EVENT, (topic) => heard.push(topic));
    const missed = new Promise((resolve) => socket.once(MISSED_EVENT, resolve));
    onTestFinished(() => void socket.close());
    return new Promise((resolve, reject) => {
      socket.on('connect', () => resolve({ socket, heard, missed })).on('connect_error', reject);
    });
  }
  return { connect, stop };
}
