// Whole gifts per second through one server process, against a bare route on the same database.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { AT_ONCE, perSecond, withBareRoute } from './support/bare-route.ts';
import { giversAt } from './support/give.ts';
import { percentile } from './support/percentile.ts';
import { withDataSets, type Served } from './support/serve.ts';
import { machine, verdict } from './support/verdict.ts';

const { values: options } = parseArgs({
  options: { share: { type: 'string', default: '1' }, seconds: { type: 'string', default: '10' } },
});
const SECONDS = Number(options.seconds);
const ROUNDS = 3;
/** V8 compiles a function fully only after thousands of calls. */
const WARM_UP_GIFTS = 3000;

/** What gifts leave for the background must not slow the next measurement. */
async function caughtUp({ pool }: Served): Promise<void> {
  const waiting = `select from messages where status = 'queued' union all select from ledger_uncounted limit 1`;
  while ((await pool.query(waiting)).rowCount) await sleep(200);
}

async function measure(served: Served): Promise<void> {
  const givers = await giversAt(served);
  const rounds: [number, number, number][] = [];
  await withBareRoute(served, async (insertRow) => {
    for (let given = 0; given < WARM_UP_GIFTS; given += AT_ONCE)
      await Promise.all(Array.from({ length: AT_ONCE }, () => givers.give()));
    await caughtUp(served);
    // The first round warms each process, and is left out.
    for (let round = 0; round <= ROUNDS; round += 1) {
      const rows = await perSecond(insertRow, SECONDS);
      const spread = await perSecond(() => givers.give(), SECONDS);
      await caughtUp(served);
      const single = await perSecond(() => givers.give(true), SECONDS);
      await caughtUp(served);
      if (round > 0) rounds.push([rows, spread, single]);
    }
  });
  await givers.check();

  const [rows = 0, spread = 0, single = 0] = [0, 1, 2].map((at) =>
    percentile(
      rounds.map((round) => round[at] ?? 0),
      0.5,
    ),
  );
  console.log(`Gifts per second, ${AT_ONCE} at once, median of ${ROUNDS} rounds, on ${machine()}`);
  console.log(`  A bare route that inserts one row: ${rows}`);
  console.log(
    `  Whole gifts: ${spread}, or 1/${(rows / spread).toFixed(1)} of that. Target 1/15: ${verdict(spread * 15 >= rows)}`,
  );
  console.log(
    `  All to one assembly: ${single}, or ${(single / spread).toFixed(2)} of that. Target 0.8: ${verdict(single >= 0.8 * spread)}`,
  );
}

await withDataSets([Number(options.share)], ([served]) => measure(served));
