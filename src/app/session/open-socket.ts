import { io } from 'socket.io-client';
import { LIVE_EVENT, MISSED_EVENT, type LivePart, type LiveTopic } from '#common/platform/live.ts';
import { readSession } from '#src/offline/current-session.ts';

const MAX_RETRIES = 10;

/** How long to wait before a retry, counted from 0. Null once they are used up. */
export function reconnectDelayMs(retry: number): number | null {
  return retry < MAX_RETRIES ? 500 + 100 * 2 ** retry : null;
}

/** Free beds and a counter's roll change with no word to those who see them, so a link that is back refreshes them. */
const PARTLY_ANNOUNCED: LiveTopic[] = ['events', 'session'];

interface Listener {
  changed(topic: LiveTopic, part?: LivePart): void;
  /** Runs on each connection, with what was announced while there was none. */
  caughtUp(topics: LiveTopic[]): void;
  /** Runs when the server turns the socket away, to renew the token or end the session. */
  beforeRetry(): Promise<void>;
  gaveUp(): void;
}

/** Nothing that the app shows was fetched before `fetchedSince`. Gives what closes it. */
export function openSocket(listener: Listener, fetchedSince: number): () => void {
  let retry = 0;
  // A link is found dead long after it died, so we ask for all since the last connection began.
  let toldUntil = fetchedSince;
  let askedAt = fetchedSince;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const socket = io({
    transports: ['websocket'],
    reconnection: false,
    auth: (send) =>
      void readSession().then((stored) => {
        askedAt = Date.now();
        return send({ token: stored?.accessToken, away_ms: askedAt - toldUntil });
      }),
  });

  function reconnect(refused: boolean): void {
    if (refused) void listener.beforeRetry();
    const delayMs = reconnectDelayMs(retry);
    retry += 1;
    clearTimeout(timer);
    if (delayMs === null) listener.gaveUp();
    else timer = setTimeout(() => socket.connect(), delayMs);
  }

  function startOver(): void {
    retry = 0;
    if (!socket.connected) socket.connect();
  }

  socket.on('connect', () => {
    retry = 0;
  });
  socket.on(MISSED_EVENT, (topics: LiveTopic[]) => {
    listener.caughtUp(toldUntil === fetchedSince ? topics : [...topics, ...PARTLY_ANNOUNCED]);
    toldUntil = askedAt;
  });
  socket.on(LIVE_EVENT, (topic: LiveTopic, part?: LivePart) => listener.changed(topic, part));
  socket.on('connect_error', ({ message }) => reconnect(message === 'invalid_token'));
  socket.on('disconnect', (reason) => reconnect(reason === 'io server disconnect'));
  window.addEventListener('online', startOver);
  window.addEventListener('focus', startOver);

  return () => {
    window.removeEventListener('online', startOver);
    window.removeEventListener('focus', startOver);
    clearTimeout(timer);
    socket.off().disconnect();
  };
}
