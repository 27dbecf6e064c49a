// Gifts, bookings and payouts under every kind of fault, from a seed. docs/contributor/reliability.md says what it proves.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { sum } from '#common/platform/money/split.ts';
import { readNumber } from './support/read-number.ts';
import { PLANTED_FAULTS, withEachFault } from './support/simulation/planted-faults.ts';
import type { Report, Run } from './support/simulation/simulate.ts';
import { startBenchPostgres } from './support/start-bench-postgres.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const GIFTS_PER_RUN = 2000;
const PLANTED_GIFTS = 1000;
const MOST_SHOWN = 10;

const { values: options } = parseArgs({
  options: {
    gifts: { type: 'string' },
    seed: { type: 'string', default: '1' },
    // A run waits for its database half of the time, so there is room for one more than the cores.
    workers: { type: 'string', default: String(availableParallelism() + 1) },
    planted: { type: 'boolean', default: false },
    only: { type: 'string', default: '' },
    steps: { type: 'boolean', default: false },
  },
});

const seed = readNumber('seed', options.seed);
const workers = readNumber('workers', options.workers);
const gifts = readNumber(
  'gifts',
  options.gifts ?? String(options.planted ? PLANTED_GIFTS : 100_000),
);
const cluster = startBenchPostgres();

/** Shares the runs among worker processes, which load the project from `root`. */
async function playAll(
  root: string,
  runs: Run[],
  onReport?: (report: Report) => void,
): Promise<Report[]> {
  const reports: Report[] = [];
  const waiting = runs.values();
  async function work(): Promise<void> {
    const child = fork(path.join(root, 'bench/support/simulation/worker.ts'), [cluster.url], {
      execArgv: [...process.execArgv, '--max-semi-space-size=64'],
    });
    const ended = once(child, 'exit');
    for (const run of waiting) {
      child.send(run);
      const [report] = (await Promise.race([
        once(child, 'message'),
        ended.then(() => []),
      ])) as Report[];
      if (!report)
        throw new Error(`The run of --seed ${run.seed} --gifts ${run.gifts} ended early`);
      reports.push(report);
      onReport?.(report);
    }
    child.kill();
    await ended;
  }
  await Promise.all(runs.slice(0, workers).map(work));
  return reports;
}

function showRun(report: Report): void {
  const { problems, trace } = report;
  const verdict = problems.length === 0 ? 'holds' : `${problems.length} problems`;
  console.log(`--seed ${report.seed} --gifts ${report.gifts}: ${verdict}, trace ${trace}`);
  for (const problem of problems.slice(0, MOST_SHOWN)) console.log(`  ${problem}`);
}

function showTotals(reports: Report[]): void {
  const total = (of: (report: Report) => number): number => sum(reports.map(of));
  const keysOf = (of: (report: Report) => object): string[] =>
    [...new Set(reports.flatMap((each) => Object.keys(of(each))))].sort();
  const steps = keysOf((each) => each.steps).map((step) => ({
    step,
    reached: total((each) => each.steps[step]?.reached ?? 0),
    before: total((each) => each.steps[step]?.before ?? 0),
    after: total((each) => each.steps[step]?.after ?? 0),
  }));
  const oneSided = steps.filter(({ before, after }) => before === 0 || after === 0);
  const happened = keysOf((each) => each.tally).map(
    (what) => `${what} ${total((each) => each.tally[what] ?? 0)}`,
  );

  if (options.steps) console.table(steps);
  console.log(`\n${happened.join(', ')}\n`);
  console.log(
    `Gifts: ${total((each) => each.gifts)} (target 100000), of which ${total((each) => each.paid)} were paid`,
  );
  const tallied = (pattern: RegExp): number =>
    total(({ tally }) =>
      sum(Object.entries(tally).map(([what, times]) => (pattern.test(what) ? times : 0))),
    );
  console.log(`Gifts by USSD: ${tallied(/^gift by /u)}`);
  console.log(
    `Bookings: ${tallied(/^booking$/u)}, of which ${tallied(/^paid for places/u)} were paid after their places had gone`,
  );
  console.log(
    `Payouts: ${tallied(/^payout \w+$/u)}, of which ${tallied(/^payout (?:failed|returned)/u)} failed or were returned`,
  );
  console.log(`Crashes: ${sum(steps.map(({ before, after }) => before + after))}`);
  console.log(
    `Steps with a crash on both sides: ${steps.length - oneSided.length} of ${steps.length}`,
  );
  for (const { step, reached } of oneSided) console.log(`  not ${step} (reached ${reached})`);
  console.log(`Second payments by a payer, all owed back: ${total((each) => each.secondPayments)}`);
  console.log(`Broken invariants: ${total((each) => each.problems.length)} (target 0)`);
}

async function storm(): Promise<boolean> {
  const runs = Array.from({ length: Math.ceil(gifts / GIFTS_PER_RUN) }, (_, index) => ({
    seed: seed + index,
    gifts: Math.min(GIFTS_PER_RUN, gifts - index * GIFTS_PER_RUN),
  }));
  const reports = await playAll(ROOT, runs, showRun);
  showTotals(reports);
  return reports.every(({ problems }) => problems.length === 0);
}

/** Each fault must break its invariant, and in just the same way when its seed is played again. */
async function plant(): Promise<boolean> {
  const run = { seed, gifts };
  const faults = PLANTED_FAULTS.filter(({ says }) => new RegExp(options.only, 'u').test(says));
  let caught = 0;
  await withEachFault(ROOT, faults, async (copy, { says, breaks }) => {
    const [first, second] = await playAll(copy, [run, run]);
    const found = first?.problems.filter((problem) => problem.startsWith(breaks)) ?? [];
    const replayed = isDeepStrictEqual(first, second);
    if (found.length > 0 && replayed) caught += 1;
    console.log(
      `${says}: caught ${found.length} times, and ${replayed ? 'replayed' : 'NOT replayed'}`,
    );
    const others = first?.problems.slice(0, MOST_SHOWN).join('\n    ');
    console.log(`  ${found[0] ?? `NOT CAUGHT by "${breaks}". Other problems:\n    ${others}`}`);
  });
  console.log(`Planted faults caught: ${caught} of ${faults.length} (target all)`);
  return caught > 0 && caught === faults.length;
}

if (!(await (options.planted ? plant() : storm()))) process.exitCode = 1;
