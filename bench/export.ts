// Exports a million transactions while a giver gives again and again.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { giversAt, type Givers } from './support/give.ts';
import { send } from './support/http.ts';
import { percentile } from './support/percentile.ts';
import { withDataSets, type Served } from './support/serve.ts';
import { machine, verdict } from './support/verdict.ts';

const { values: options } = parseArgs({
  options: {
    share: { type: 'string', default: '1' },
    format: { type: 'string', multiple: true, default: ['csv', 'xlsx'] },
  },
});
const share = Number(options.share);
const GIFT_PAUSE_MS = 100;
const IDLE_MS = 10_000;

function residentMb(pid: number): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

/** Gives one gift after another until some work is over. */
async function during(
  work: Promise<unknown>,
  givers: Givers,
  pid: number,
): Promise<{ giftMs: number[]; peakMb: number }> {
  const over = work.then(() => true);
  const giftMs: number[] = [];
  let peakMb = 0;
  do {
    const began = performance.now();
    await givers.give();
    giftMs.push(performance.now() - began);
    peakMb = Math.max(peakMb, residentMb(pid));
  } while (!(await Promise.race([over, sleep(GIFT_PAUSE_MS, false)])));
  return { giftMs, peakMb };
}

async function measure(served: Served): Promise<void> {
  const { rows } = await served.pool.query<{ from: string; to: string; count: string }>(
    `select min(posted_day)::text as from, max(posted_day)::text as to
     from (select posted_day from gifts where posted_day < current_date order by posted_day desc limit $1) latest`,
    [1_000_000 * share],
  );
  const range = new URLSearchParams(rows[0]).toString();
  const [admin, givers] = [await served.signIn('admin@example.org'), await giversAt(served)];
  const idle = await during(sleep(IDLE_MS), givers, served.pid);
  console.log(`Exports of transactions, on ${machine()}`);
  console.log(
    `  Before: a whole gift takes ${percentile(idle.giftMs, 0.95)} ms at p95, and the server has ${Math.round(idle.peakMb)} MB`,
  );

  for (const format of options.format) {
    const began = performance.now();
    let [firstMs, bytes, lines] = [0, 0, 0];
    async function download(): Promise<void> {
      const response = await send(
        `${served.api}/admin/transactions/export/all?${range}&format=${format}`,
        admin,
      );
      if (response.statusCode !== 200)
        throw new Error(`The export answered ${response.statusCode}`);
      for await (const chunk of response as AsyncIterable<Buffer>) {
        firstMs ||= Math.round(performance.now() - began);
        bytes += chunk.length;
        for (let at = chunk.indexOf('\n'); at >= 0; at = chunk.indexOf('\n', at + 1)) lines += 1;
      }
    }
    const { giftMs, peakMb } = await during(download(), givers, served.pid);
    const size = `${format === 'csv' ? `${lines - 1} rows, ` : ''}${Math.round(bytes / 2 ** 20)} MB`;
    console.log(`  ${format}: ${size} in ${Math.round((performance.now() - began) / 1000)} s`);
    console.log(`    First byte after ${firstMs} ms. Target 1000: ${verdict(firstMs <= 1000)}`);
    console.log(
      `    The server had at most ${Math.round(peakMb)} MB. Target 300: ${verdict(peakMb < 300)}`,
    );
    console.log(`    ${giftMs.length} gifts meanwhile, ${percentile(giftMs, 0.95)} ms at p95`);
  }
  await givers.check();
}

await withDataSets([share], ([served]) => measure(served));
