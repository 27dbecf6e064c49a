// Exports a million transactions, and has PostgreSQL copy the same, while a giver gives again and again.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { onlyRow } from '#server/platform/db/database.ts';
import { copyGifts, type Range } from './support/copy-gifts.ts';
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
const NEWLINE = 10;
const IDLE_MS = 5000;
const MOST_TIMES_COPY: Record<string, number> = { csv: 3, xlsx: 6 };

async function residentMb(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Number(stdout) / 1024;
}

interface Timed<Result> {
  result: Result;
  seconds: number;
  giftMs: number[];
  peakMb: number;
}

/** Gives one gift after another until some work is over. */
async function during<Result>(
  work: () => Promise<Result>,
  givers: Givers,
  pid: number,
): Promise<Timed<Result>> {
  const started = performance.now();
  const ended = work().then((result) => ({
    result,
    seconds: (performance.now() - started) / 1000,
  }));
  const giftMs: number[] = [];
  let peakMb = 0;
  const give = async (): Promise<void> => {
    const began = performance.now();
    await givers.give();
    giftMs.push(performance.now() - began);
    peakMb = Math.max(peakMb, await residentMb(pid));
  };
  do await give();
  while (!(await Promise.race([ended, sleep(GIFT_PAUSE_MS, false)])));
  return { ...(await ended), giftMs, peakMb };
}

function giftTimes({ giftMs }: Timed<unknown>): string {
  return `${giftMs.length} gifts took ${percentile(giftMs, 0.5)} ms at the median and ${percentile(giftMs, 0.95)} ms at p95`;
}

async function download(
  url: string,
  headers: Record<string, string>,
): Promise<{ firstMs: number; bytes: number; lines: number }> {
  const began = performance.now();
  let [firstMs, bytes, lines] = [0, 0, 0];
  const response = await send(url, headers);
  if (response.statusCode !== 200) throw new Error(`The export answered ${response.statusCode}`);
  for await (const chunk of response as AsyncIterable<Buffer>) {
    firstMs ||= Math.round(performance.now() - began);
    bytes += chunk.length;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines += 1;
  }
  return { firstMs, bytes, lines };
}

async function measure(served: Served): Promise<void> {
  const { api, pool, pid } = served;
  const range = onlyRow(
    (
      await pool.query<Range>(
        `select min(posted_day)::text as from, max(posted_day)::text as to
         from (select posted_day from gifts where posted_day < current_date order by posted_day desc limit $1) latest`,
        [1_000_000 * share],
      )
    ).rows,
  );
  const [admin, givers] = [await served.signIn('admin@example.org'), await giversAt(served)];
  const idle = await during(() => sleep(IDLE_MS), givers, pid);
  console.log(`Exports of transactions, on ${machine()}`);
  console.log(`  Before: ${giftTimes(idle)}, and the server has ${Math.round(idle.peakMb)} MB`);

  const copy = (): Promise<Timed<number>> => during(() => copyGifts(pool, range), givers, pid);
  // The first brings the rows into memory, where the exports find them too.
  const [first, second] = [await copy(), await copy()];
  const floor = Math.min(first.seconds, second.seconds);
  console.log(
    `  COPY: ${first.result} rows in ${first.seconds.toFixed(1)} s, and again in ${second.seconds.toFixed(1)} s`,
  );

  for (const format of options.format) {
    const url = `${api}/admin/transactions/export/all?${new URLSearchParams({ ...range, format }).toString()}`;
    const timed = await during(() => download(url, admin), givers, pid);
    const { seconds, peakMb, result } = timed;
    const { firstMs, bytes, lines } = result;
    if (format === 'csv' && lines - 1 < first.result)
      throw new Error('The export has fewer rows than the COPY');
    const size = `${format === 'csv' ? `${lines - 1} rows, ` : ''}${Math.round(bytes / 2 ** 20)} MB`;
    const [times, most = 0] = [seconds / floor, MOST_TIMES_COPY[format]];
    console.log(`  ${format}: ${size} in ${seconds.toFixed(1)} s`);
    console.log(
      `    ${times.toFixed(1)} times the quicker COPY. Target ${most}: ${verdict(times <= most)}`,
    );
    console.log(`    First byte after ${firstMs} ms. Target 1000: ${verdict(firstMs <= 1000)}`);
    console.log(
      `    The server had at most ${Math.round(peakMb)} MB. Target 300: ${verdict(peakMb < 300)}`,
    );
    console.log(`    Meanwhile ${giftTimes(timed)}`);
  }
  await givers.check();
}

await withDataSets([share], ([served]) => measure(served));
