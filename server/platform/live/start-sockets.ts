import type { Server as HttpServer } from 'node:http';
import { Server } from 'socket.io';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { groupBy } from '#common/platform/group-by.ts';
import {
  LIVE_EVENT,
  LIVE_TOPICS,
  MISSED_EVENT,
  type LivePart,
  type LiveTopic,
} from '#common/platform/live.ts';
import type { LocalContext } from '../context.ts';
import type { Database } from '../db/database.ts';
import type { Principal } from '../principal.ts';
import { churchRoom, LIVE_CHANNEL, type Announcement } from './announce.ts';
import { Pace } from './pace.ts';
import { recentNews } from './recent-news.ts';
import { sharedReadsOf } from './shared-reads.ts';

/** Sessions also end by running out, which nobody announces. */
const RECHECK_MS = MINUTE_MS;
const CONSOLE_PACE_MS = 2 * SECOND_MS;
/** An area's figures cost far more than an assembly's, and on a Sunday they never rest. */
const STREAM_PACE_MS = 10 * SECOND_MS;
const MAX_MESSAGE_BYTES = 1024;

export interface SocketAccess {
  identify(token: string): Promise<Principal | undefined>;
  /** Which of these sessions are still alive. */
  stillAlive(sessionIds: string[]): Promise<Set<string>>;
  /** The churches at which each of these accounts holds a role. */
  churchesOf(accountIds: string[]): Promise<{ accountId: string; churchId: string }[]>;
}

interface Events {
  [LIVE_EVENT]: (topic: LiveTopic, part?: LivePart) => void;
  [MISSED_EVENT]: (topics: LiveTopic[]) => void;
}
type Nothing = Record<string, never>;

/** Serves socket.io, by websocket only, to signed-in apps. Gives what stops it. */
export async function startSockets(
  http: HttpServer,
  database: Database,
  access: SocketAccess,
  { log, clock }: Pick<LocalContext, 'log' | 'clock'>,
): Promise<() => Promise<void>> {
  const io = new Server<
    Nothing,
    Events,
    Nothing,
    { sessionId: string; accountId: string; rooms: string[] }
  >(http, {
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
  });
  const logFailure = (err: unknown): void => log.error({ err }, 'A socket could not be checked');

  io.use((socket, next) => {
    const token: unknown = socket.handshake.auth.token;
    access.identify(typeof token === 'string' ? token : '').then(
      (principal) => {
        if (!principal || principal.session.locked) return next(new Error('invalid_token'));
        const { user, session } = principal;
        const rooms = [user._id, 'everyone', ...(user.user_type === 'admin' ? ['admins'] : [])];
        const served = user.roles.flatMap(({ church }) => (church ? churchRoom(church._id) : []));
        socket.data = { sessionId: session._id, accountId: user._id, rooms: [...rooms, ...served] };
        return next();
      },
      (err: unknown) => {
        logFailure(err);
        next(new Error('unavailable'));
      },
    );
  });

  const news = recentNews(clock);
  const reads = sharedReadsOf(database.db);
  reads.socketsOf = (sessionId) => io.sockets.adapter.rooms.get(sessionId)?.size ?? 0;
  io.on('connection', (socket) => {
    void socket.join([...socket.data.rooms, socket.data.sessionId]);
    const awayMs: unknown = socket.handshake.auth.away_ms;
    if (typeof awayMs === 'number')
      socket.emit(MISSED_EVENT, news.missed(socket.data.rooms, awayMs));
  });

  /** Announcements until now may have gone unheard. */
  function startAnew(): void {
    news.startAnew();
    reads.noteChange();
  }

  function tell({ topic, part, to }: Announcement): void {
    news.note({ topic, to });
    reads.noteChange(to);
    if (part) io.to(to).emit(LIVE_EVENT, topic, part);
    else io.to(to).emit(LIVE_EVENT, topic);
  }

  /** Drops sockets whose session has ended, and puts the rest in the rooms of their current roles. */
  async function recheck(room: string): Promise<void> {
    const sockets = await io.in(room).fetchSockets();
    if (sockets.length === 0) return;
    const alive = await access.stillAlive(sockets.map((socket) => socket.data.sessionId));
    const held = groupBy(
      await access.churchesOf(sockets.map((socket) => socket.data.accountId)),
      (role) => role.accountId,
    );
    for (const socket of sockets) {
      const wanted = (held.get(socket.data.accountId) ?? []).map((role) =>
        churchRoom(role.churchId),
      );
      const lost = [...socket.rooms].filter(
        (name) => name.startsWith(churchRoom('')) && !wanted.includes(name),
      );
      for (const name of lost) socket.leave(name);
      if (alive.has(socket.data.sessionId)) socket.join(wanted);
      else socket.disconnect(true);
    }
  }

  // Somewhere a gift is always arriving, so the console's figures hear of them all together.
  let consoleTimer: NodeJS.Timeout | undefined;
  function tellConsole(): void {
    consoleTimer ??= setTimeout(() => {
      consoleTimer = undefined;
      tell({ topic: 'console', to: 'admins' });
    }, CONSOLE_PACE_MS);
  }

  const streams = new Pace(STREAM_PACE_MS);
  const stopListening = await database.listen(LIVE_CHANNEL, (payload) => {
    const { topic, part, to, isStream }: Announcement =
      payload === null
        ? { topic: 'session', to: 'everyone' }
        : (JSON.parse(payload) as Announcement);
    if (payload === null) {
      startAnew();
      io.emit(MISSED_EVENT, [...LIVE_TOPICS]);
    }
    if (isStream) {
      reads.noteChange(to);
      streams.run(to, () => tell({ topic, to }));
    } else tell({ topic, part, to });
    if (topic === 'church' || topic === 'support') tellConsole();
    if (topic === 'session') recheck(to).catch(logFailure);
  });
  startAnew();
  const timer = setInterval(() => void recheck('everyone').catch(logFailure), RECHECK_MS);

  let stopped = false;
  return async () => {
    if (stopped) return;
    stopped = true;
    clearInterval(timer);
    clearTimeout(consoleTimer);
    streams.stop();
    // The connections are cut, not dismissed, so that apps reconnect to another process.
    io.engine.close();
    await stopListening();
  };
}
