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
  'roll-ups',
];

export interface Pace {
  /** How long to pause after a run, given how many steps it took. Undefined to stop. */
  pauseMs(sweeper: Sweeper, steps: number): number | undefined;
  /** The share of runs that have a second process's run beside them. */
  twinShare: number;
}

export function runSweepers(stage: Stage, pace: Pace): void {
  const { ctx, dice, timeline, processes } = stage;
  const sweepers = allSweepers(ctx);

  async function loop(sweeper: Sweeper): Promise<void> {
    const run = (): Promise<Answer<number>> =>
      processes.serve(`sweep ${sweeper.name}`, (task) => sweeper.run().then(() => task.steps));
    for (;;) {
      if (dice.chance(pace.twinShare)) timeline.after(dice.between(0, 20), run);
      const answer = await run();
      const pauseMs = pace.pauseMs(sweeper, answer && 'value' in answer ? answer.value : Infinity);
      if (pauseMs === undefined) return;
      await timeline.sleep(pauseMs);
    }
  }

  for (const name of MONEY_SWEEPERS) {
    const sweeper = sweepers.find((each) => each.name === name);
    if (!sweeper) throw new Error(`There is no sweeper called ${name}`);
    timeline.after(0, () => loop(sweeper));
  }
}
