import { allSweepers } from '#server/app.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
import type { Answer } from './processes.ts';
import type { Stage } from './stage.ts';

/** The sweepers that move money, or that decide when it moves. */
const MONEY_SWEEPERS = [
  'attempts',
  'plans',
  'saved cards',
  'periods',
  'lapses',
  'reminders',
  'refunds',
  'unreported refunds',
  'disputes',
  'settlements',
  'bookings',
  'roll-ups',
];

export const TWIN_SHARE = 0.2;

export interface Pace {
  /** How long to pause after a run, given how many steps it took. Undefined to stop. */
  pauseMs(sweeper: Sweeper, steps: number): number | undefined;
  /** The share of runs that have a second process's run beside them. */
  twinShare: number;
}

function sweeperCalled({ ctx }: Stage, name: string): Sweeper {
  const sweeper = allSweepers(ctx).find((each) => each.name === name);
  if (!sweeper) throw new Error(`There is no sweeper called ${name}`);
  return sweeper;
}

/** Runs it once, and now and then in the other process too. Gives the steps of the longer run, or Infinity after a crash. */
async function sweep(stage: Stage, sweeper: Sweeper, twinShare: number): Promise<number> {
  const { dice, timeline, processes } = stage;
  const run = (): Promise<Answer<number>> =>
    processes.serve(`sweep ${sweeper.name}`, (task) => sweeper.run().then(() => task.steps));
  const twin = dice.chance(twinShare) ? [timeline.sleep(dice.between(0, 20)).then(run)] : [];
  const answers = await Promise.all([run(), ...twin]);
  return Math.max(...answers.map((each) => (each && 'value' in each ? each.value : Infinity)));
}

/** For a sweeper whose work is rare and cannot wait. The result has it run at its first turn after a while. */
export function sweepOnDemand(stage: Stage, name: string): (afterMs: number) => void {
  const { timeline } = stage;
  const sweeper = sweeperCalled(stage, name);
  const booked = new Set<number>();
  return (afterMs) => {
    const turn = Math.ceil((timeline.nowMs() + afterMs) / sweeper.everyMs);
    if (booked.has(turn)) return;
    booked.add(turn);
    timeline.after(turn * sweeper.everyMs - timeline.nowMs(), () =>
      sweep(stage, sweeper, TWIN_SHARE),
    );
  };
}

export function runSweepers(stage: Stage, pace: Pace): void {
  async function loop(sweeper: Sweeper): Promise<void> {
    for (;;) {
      const pauseMs = pace.pauseMs(sweeper, await sweep(stage, sweeper, pace.twinShare));
      if (pauseMs === undefined) return;
      await stage.timeline.sleep(pauseMs);
    }
  }

  for (const name of MONEY_SWEEPERS)
    stage.timeline.after(0, () => loop(sweeperCalled(stage, name)));
}
