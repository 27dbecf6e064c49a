import { io } from 'socket.io-client';
import { LIVE_EVENT, LIVE_TOPICS, type LiveTopic } from '#common/live.ts';
import { readSession } from '#src/offline/session.ts';
import { reconnectDelayMs } from './reconnect-delay.ts';

interface Listener {
  changed(topics: LiveTopic[]): void;
  /** Runs when the server turns the socket away, to renew the token or end the session. */
  beforeRetry(): Promise<void>;
  gaveUp(): void;
}

/** Gives what closes it. */
export function openSocket(listener: Listener): () => void {
  let retry = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const socket = io({
    transports: ['websocket'],
    reconnection: false,
    auth: (send) => void readSession().then((stored) => send({ token: stored?.accessToken })),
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
    // Anything may have been announced while we were away.
    listener.changed([...LIVE_TOPICS]);
  });
  socket.on(LIVE_EVENT, (topic: LiveTopic) => listener.changed([topic]));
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
