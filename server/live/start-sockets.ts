import type { Server as HttpServer } from 'node:http';
import type { Logger } from 'pino';
import { Server } from 'socket.io';
import { MINUTE_MS } from '#common/durations.ts';
import { LIVE_EVENT, type LiveTopic } from '#common/live.ts';
import type { Database } from '../db/database.ts';
import type { Principal } from '../principal.ts';
import { LIVE_CHANNEL, type Announcement } from './announce.ts';

/** Sessions also end by running out, which nobody announces. */
const RECHECK_MS = MINUTE_MS;
const MAX_MESSAGE_BYTES = 1024;

export interface SocketAccess {
  identify(token: string): Promise<Principal | undefined>;
  /** Which of these sessions are still alive. */
  stillAlive(sessionIds: string[]): Promise<Set<string>>;
}

type Events = Record<typeof LIVE_EVENT, (topic: LiveTopic) => void>;
type Nothing = Record<string, never>;

/** Serves socket.io, by websocket only, to signed-in apps. Gives what stops it. */
export async function startSockets(
  http: HttpServer,
  database: Database,
  access: SocketAccess,
  log: Logger,
): Promise<() => Promise<void>> {
  const io = new Server<Nothing, Events, Nothing, { sessionId: string; rooms: string[] }>(http, {
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
  });
  const logFailure = (err: unknown): void => log.error({ err }, 'A socket could not be checked');

  io.use((socket, next) => {
    const token: unknown = socket.handshake.auth.token;
    access.identify(typeof token === 'string' ? token : '').then(
      (principal) => {
        if (!principal) return next(new Error('invalid_token'));
        const { user, session } = principal;
        const rooms = [user._id, 'everyone', ...(user.user_type === 'admin' ? ['admins'] : [])];
        socket.data = { sessionId: session._id, rooms };
        return next();
      },
      (err: unknown) => {
        logFailure(err);
        next(new Error('unavailable'));
      },
    );
  });
  io.on('connection', (socket) => void socket.join(socket.data.rooms));

  async function dropEnded(room: string): Promise<void> {
    const sockets = await io.in(room).fetchSockets();
    if (sockets.length === 0) return;
    const alive = await access.stillAlive(sockets.map((socket) => socket.data.sessionId));
    for (const socket of sockets) if (!alive.has(socket.data.sessionId)) socket.disconnect(true);
  }

  const stopListening = await database.listen(LIVE_CHANNEL, (payload) => {
    const { topic, to }: Announcement =
      payload === null
        ? { topic: 'session', to: 'everyone' }
        : (JSON.parse(payload) as Announcement);
    io.to(to).emit(LIVE_EVENT, topic);
    if (topic === 'session') dropEnded(to).catch(logFailure);
  });
  const timer = setInterval(() => void dropEnded('everyone').catch(logFailure), RECHECK_MS);

  let stopped = false;
  return async () => {
    if (stopped) return;
    stopped = true;
    clearInterval(timer);
    // The connections are cut, not dismissed, so that apps reconnect to another process.
    io.engine.close();
    await stopListening();
  };
}
