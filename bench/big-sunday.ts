// The busiest half hour, on a simulated clock. See docs/contributor/reliability.md.
import { parseArgs } from 'node:util';
import { readNumber } from './support/read-number.ts';
import { startBenchPostgres } from './support/start-bench-postgres.ts';
import { playSunday } from './support/sunday/play-sunday.ts';
import { WAITS } from './support/sunday/present-giver.ts';

const GIFTS = 50_000;
const RECURRING = 20_000;
/** A webhook takes up to a second and a half to come, and its check up to 0.6. */
const MOST_SECONDS_TO_RECEIVE = 5;

const { values: options } = parseArgs({
  options: {
    // Of the gifts, the recurring offerings and the gateway's limits alike.
    scale: { type: 'string', default: '1' },
    gifts: { type: 'string' },
    recurring: { type: 'string' },
    seed: { type: 'string', default: '1' },
  },
});
const scale = readNumber('scale', options.scale, 'any');
const sunday = {
  seed: readNumber('seed', options.seed),
  gifts: readNumber('gifts', options.gifts ?? String(Math.ceil(GIFTS * scale))),
  recurring: readNumber('recurring', options.recurring ?? String(Math.ceil(RECURRING * scale))),
  limitShare: scale,
};

const cluster = startBenchPostgres();
const { waits, tally, problems, paid, secondPayments } = await playSunday(cluster.url, sunday);

const all = sunday.gifts + sunday.recurring;
const keptWaiting = tally['no room for saved_card'] ?? 0;
const receivedSeconds = waits.secondsAt(WAITS.received, 0.95);
const figures: [string, number, string, boolean][] = [
  ['Gifts paid and received', paid, String(all), paid === all],
  ['Paid twice', secondPayments, '0', secondPayments === 0],
  ['Broken invariants', problems.length, '0', problems.length === 0],
  [
    'Saved cards of present givers that waited behind recurring ones',
    keptWaiting,
    '0',
    keptWaiting === 0,
  ],
  [
    "Seconds until a present giver's payment is received, p95",
    receivedSeconds,
    `at most ${MOST_SECONDS_TO_RECEIVE}`,
    receivedSeconds <= MOST_SECONDS_TO_RECEIVE,
  ],
];

console.log(
  `${sunday.gifts} gifts in 30 minutes and ${sunday.recurring} recurring offerings, at ${scale} times the gateway's limits`,
);
console.table(waits.table());
console.log(
  `${Object.entries(tally)
    .sort(([a], [b]) => a.localeCompare(b))
    .map((each) => each.join(' '))
    .join(', ')}\n`,
);
for (const problem of problems.slice(0, 10)) console.log(problem);
for (const [what, figure, target] of figures) console.log(`${what}: ${figure} (target ${target})`);
if (!figures.every(([, , , met]) => met)) process.exitCode = 1;
