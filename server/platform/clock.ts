import { SECOND_MS } from '#common/platform/durations.ts';
import type { Clock } from './context.ts';

/** Between two readings, a clock that is only being corrected drifts far less than this. */
const STEP_MS = 2 * SECOND_MS;

/** A wall clock that notices being set, by watching it against a stopwatch. */
export function settableClock(wallMs: () => number, stopwatchMs: () => number): Clock {
  let steadyFromMs = stopwatchMs();
  let offsetMs = wallMs() - steadyFromMs;

  function read(): number {
    const [nowMs, runMs] = [wallMs(), stopwatchMs()];
    if (Math.abs(nowMs - runMs - offsetMs) > STEP_MS) steadyFromMs = runMs;
    offsetMs = nowMs - runMs;
    return nowMs;
  }
  return {
    now: () => new Date(read()),
    steadyMs() {
      read();
      return stopwatchMs() - steadyFromMs;
    },
  };
}

/** The time that has surely passed since an instant. Setting the clock forward adds nothing to it. */
export function msPassedSince(clock: Clock, then: Date | null): number {
  const shownMs = then === null ? Infinity : clock.now().getTime() - then.getTime();
  return Math.min(shownMs, clock.steadyMs?.() ?? Infinity);
}
