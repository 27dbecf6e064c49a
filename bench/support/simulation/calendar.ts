import { clamp, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { TWIN_SHARE, type Pace } from './run-sweepers.ts';
import { FIRST_SERVICE_MS, type Stage } from './stage.ts';

const WEEK_MS = 7 * DAY_MS;
export const SERVICES = 3;
/** Recurring offerings are due by then in every church's time zone, and none before the hour before. */
export const serviceAt = (week: number): number => FIRST_SERVICE_MS + week * WEEK_MS;
/** The night before the second service, during or just after which the database is restored from it. */
export const BACKUP_MS = serviceAt(1) - 7 * HOUR_MS;
export const CALM_FROM_MS = serviceAt(SERVICES - 1) + 6 * DAY_MS;
/** By then the last retry has been made, and whatever waited for its giver has lapsed. */
export const END_MS = serviceAt(SERVICES - 1) + 14 * DAY_MS;
/** A run that was cut short, or took this many steps, may have left work. */
const BUSY_STEPS = 60;
/** The rows that a crashed run had taken fall due again after this, and must not then wait for hours. */
const LEASE_MS = MINUTE_MS;
/** Likewise a church whose payouts could not be read, which is common, since that takes many calls. */
const POLL_LEASE_MS = 10 * MINUTE_MS;
const IDLE_POLL_STEPS = 6;

/** A recovery takes many minutes, in which most sweepers only find that they must wait. */
const RECOVERY_PAUSE_MS = 30 * SECOND_MS;
/** Each of their runs reads the gateway's lists, and nobody waits for them. */
const LIST_READERS = ['settlements', 'disputes', 'unreported refunds'];

function pauseAfter(name: string, quietMs: number, shortestMs: number): number {
  if (LIST_READERS.includes(name)) return clamp(quietMs * 4, RECOVERY_PAUSE_MS, DAY_MS);
  const [growth, longestMs] = name === 'attempts' ? [4, 4 * DAY_MS] : [1, 12 * HOUR_MS];
  // A saved card may be charged for a day, and a longer sleep would be an outage that outlasts that.
  return clamp(quietMs * growth, shortestMs, quietMs < DAY_MS ? 2 * HOUR_MS : longestMs);
}

/**
 * Sweepers run at their own pace during a service, and ever more rarely after it, so that weeks cost
 * seconds. They sleep through the hours before the next, so that recurring offerings fall due in its rush.
 */
export function thinningPace(stage: Stage, serviceMs: number): Pace {
  const { timeline } = stage;
  const dueAtMs = new Map<string, number>();
  return {
    twinShare: TWIN_SHARE,
    pauseMs({ name, everyMs }, steps) {
      const nowMs = timeline.nowMs();
      if (nowMs < FIRST_SERVICE_MS) return FIRST_SERVICE_MS - nowMs;
      const polls = name === 'settlements';
      const mayHaveFailed = polls && steps > IDLE_POLL_STEPS && stage.dice.chance(0.7);
      if (steps === Infinity || mayHaveFailed)
        dueAtMs.set(name, nowMs + (polls ? POLL_LEASE_MS : LEASE_MS));
      if (steps >= BUSY_STEPS) return everyMs;
      const leasedMs = (dueAtMs.get(name) ?? 0) - nowMs;
      if (nowMs > END_MS) return undefined;
      const week = Math.min(Math.floor((nowMs - FIRST_SERVICE_MS) / WEEK_MS), SERVICES - 1);
      const quietMs = nowMs - Math.max(serviceAt(week) + serviceMs, stage.recoveredAtMs ?? 0);
      const pauseMs = pauseAfter(
        name,
        quietMs,
        stage.recoveredAtMs === Infinity ? RECOVERY_PAUSE_MS : everyMs,
      );
      const nextMs = week < SERVICES - 1 ? serviceAt(week + 1) - nowMs : Infinity;
      if (leasedMs > 0) return Math.min(pauseMs, leasedMs);
      return pauseMs > nextMs - 3 * HOUR_MS ? nextMs + 1 : pauseMs;
    },
  };
}
