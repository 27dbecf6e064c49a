import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '#server/platform/context.ts';

/** One life of a server process. */
export interface Life {
  alive: boolean;
  /** Tells whoever waits for one of its tasks that no answer will come. */
  mourners: Set<() => void>;
}

/** A request or a sweep that a server process is working on. */
export interface Task {
  activity: string;
  life: Life;
  startedAtMs: number;
  steps: number;
}

interface Sleeper {
  atMs: number;
  task: Task | undefined;
  wake: () => void;
}

/**
 * A clock that wakes one sleeper at a time, and the next only when all has gone quiet. Whatever
 * touches the database or the gateway sleeps first, so the order of events depends on nothing real.
 */
export interface Timeline extends Clock {
  nowMs(): number;
  /** The task whose code is running. None for a giver's, or the gateway's. */
  task(): Task | undefined;
  /** The sleep of a task whose process has died never ends, so not even a `finally` of it runs. */
  sleep(ms: number): Promise<void>;
  /** Starts work after a while, as a task or else outside any process. */
  after(ms: number, work: () => unknown, task?: Task): void;
  /** Stops time during real input and output, until the result is called. */
  hold(): () => void;
  /** Runs until nothing is asleep. */
  run(): Promise<void>;
}

/** Product code may give way to the event loop this often between two steps. */
const TURNS_UNTIL_QUIET = 3;

export function startTimeline(startMs: number): Timeline {
  /** The soonest is last. */
  const sleepers: Sleeper[] = [];
  const holds = new Set<Promise<void>>();
  let nowMs = startMs;
  /** A statement that serves a batch wakes several tasks at once. */
  const running = new AsyncLocalStorage<Task | undefined>();

  function add(ms: number, task: Task | undefined, wake: () => void): void {
    const atMs = nowMs + Math.max(Math.round(ms), 0);
    let [low, high] = [0, sleepers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sleepers[middle]?.atMs ?? 0) > atMs) low = middle + 1;
      else high = middle;
    }
    sleepers.splice(low, 0, { atMs, task, wake });
  }

  /** A hold may end during those turns, and what follows it needs as many again. */
  let stirred = false;

  async function quiet(): Promise<void> {
    do {
      await Promise.all(holds);
      stirred = false;
      for (let turn = 0; turn < TURNS_UNTIL_QUIET; turn += 1) await nextTurn();
    } while (stirred || holds.size > 0);
  }

  return {
    now: () => new Date(nowMs),
    nowMs: () => nowMs,
    task: () => running.getStore(),
    sleep: (ms) => new Promise((wake) => add(ms, running.getStore(), wake)),
    after: (ms, work, task) => add(ms, task, work),
    hold() {
      let end: () => void;
      const held = new Promise<void>((resolve) => (end = resolve));
      holds.add(held);
      return () => {
        holds.delete(held);
        stirred = true;
        end();
      };
    },
    async run() {
      for (let next = sleepers.pop(); next; next = sleepers.pop()) {
        if (next.task?.life.alive === false) continue;
        nowMs = next.atMs;
        running.run(next.task, next.wake);
        await quiet();
      }
    },
  };
}
