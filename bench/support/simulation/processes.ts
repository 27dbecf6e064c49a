import { createHash } from 'node:crypto';
import { ApiError } from '#server/platform/api-error.ts';
import type { Dice } from './dice.ts';
import type { Life, Task, Timeline } from './timeline.ts';

/** What came of a task: its value, a refusal from the catalogue, or nothing at all. */
export type Answer<Value> = { value: Value } | { refusal: ApiError } | undefined;

export interface StepCount {
  reached: number;
  before: number;
  after: number;
}

export type Side = 'before' | 'after';

/** The server's processes, which can die on either side of any commit or gateway call. */
export interface Processes {
  /** Has one of them do some work, and waits outside it. */
  serve<Value>(activity: string, work: (task: Task) => Promise<Value>): Promise<Answer<Value>>;
  /** The running task has reached a step. Says on which side of it its process is to die, if any. */
  reach(step: string): Side | undefined;
  /** Kills the running task's process, with all its other tasks. Another takes its place. */
  die(): Promise<never>;
  /** Kills them all, and answers nothing until the result is called. */
  stopAll(): () => void;
  steps: Map<string, StepCount>;
  /** A digest of every step so far, and its time. */
  trace(): string;
}

const PROCESSES = 2;

const newLife = (): Life => ({ alive: true, mourners: new Set() });

/** A step gets a crash on each side when it is new, and from then on at `crashShare`. */
function sideOf({ before, after }: StepCount, dice: Dice, crashShare: number): Side | undefined {
  if (crashShare === 0) return undefined;
  if (before === 0) return 'before';
  if (after === 0) return 'after';
  return dice.chance(crashShare) ? dice.pick(['before', 'after']) : undefined;
}

export function startProcesses(
  timeline: Timeline,
  dice: Dice,
  crashShare: () => number,
  onError: (error: unknown) => void,
): Processes {
  const lives = Array.from({ length: PROCESSES }, newLife);
  const steps = new Map<string, StepCount>();
  const digest = createHash('sha256');
  let stopped = false;

  function kill(life: Life): void {
    life.alive = false;
    lives[lives.indexOf(life)] = newLife();
    for (const tell of life.mourners) tell();
  }

  return {
    steps,
    trace: () => digest.copy().digest('hex').slice(0, 16),
    serve: <Value>(activity: string, work: (task: Task) => Promise<Value>) =>
      new Promise<Answer<Value>>((resolve) => {
        const life = dice.pick(lives);
        const task = { activity, life, startedAtMs: timeline.nowMs(), steps: 0 };
        function end(answer?: Answer<Value>): void {
          life.mourners.delete(end);
          timeline.after(0, () => resolve(answer));
        }
        function fail(error: unknown): void {
          if (error instanceof ApiError) return end({ refusal: error });
          onError(error);
          end();
        }
        if (stopped) return end();
        life.mourners.add(end);
        timeline.after(0, () => work(task).then((value) => end({ value }), fail), task);
      }),
    reach(step) {
      const task = timeline.task();
      if (!task) return undefined;
      task.steps += 1;
      const name = `${task.activity}: ${step}`;
      digest.update(`${timeline.nowMs()} ${name}\n`);
      const count = steps.get(name) ?? { reached: 0, before: 0, after: 0 };
      steps.set(name, count);
      count.reached += 1;
      const side = sideOf(count, dice, crashShare());
      if (side) count[side] += 1;
      return side;
    },
    die() {
      const life = timeline.task()?.life;
      if (life) kill(life);
      return new Promise(() => undefined);
    },

    stopAll() {
      stopped = true;
      for (const life of lives.slice()) kill(life);
      return () => (stopped = false);
    },
  };
}
