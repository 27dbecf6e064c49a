import { MINUTE_MS } from '#common/platform/durations.ts';
import { LIVE_TOPICS, type LiveTopic } from '#common/platform/live.ts';
import type { Clock } from '../context.ts';
import type { Announcement } from './announce.ts';

const KEPT_MS = 15 * MINUTE_MS;
/** An app's question may have been this long on its way. socket.io gives up on it after 45 seconds. */
const ON_ITS_WAY_MS = MINUTE_MS;

interface RecentNews {
  note(announcement: Announcement): void;
  /** Some announcements went unheard, so nothing is known of the time before now. */
  startAnew(): void;
  /** What was announced to these rooms in the last `awayMs`. If that is not known, everything. */
  missed(rooms: string[], awayMs: number): LiveTopic[];
}

/** Spares an app that opens, or whose weak link comes back, from fetching again all that it shows. */
export function recentNews(clock: Clock): RecentNews {
  const now = (): number => clock.now().getTime();
  /** Oldest first. */
  const lastHeard = new Map<string, number>();
  let heardSince = now();

  return {
    note({ topic, to }) {
      const at = now();
      lastHeard.delete(`${topic} ${to}`);
      lastHeard.set(`${topic} ${to}`, at);
      for (const [key, then] of lastHeard) {
        if (then >= at - KEPT_MS) break;
        lastHeard.delete(key);
      }
    },
    startAnew() {
      heardSince = now();
    },
    missed(rooms, awayMs) {
      const since = now() - awayMs - ON_ITS_WAY_MS;
      const known = awayMs >= 0 && since >= Math.max(heardSince, now() - KEPT_MS);
      return LIVE_TOPICS.filter(
        (topic) =>
          !known || rooms.some((room) => (lastHeard.get(`${topic} ${room}`) ?? 0) >= since),
      );
    },
  };
}
