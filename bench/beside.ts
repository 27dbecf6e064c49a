// How long a giver waits for her prompt beside each kind of heavy work, and whether a slow gateway refuses reads.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { arrive } from './support/load/arrivals.ts';
import { Client } from './support/load/client.ts';
import { startGivers, type Givers } from './support/load/givers.ts';
import { OTHER_WORK, type Beside, type Stage } from './support/load/other-work.ts';
import { signInMembers, signInOfficers } from './support/load/sessions.ts';
import { percentile, spreadOf } from './support/percentile.ts';
import { readNumber } from './support/read-number.ts';
import { withDataSets, type Served } from './support/serve.ts';
import { machine, verdict } from './support/verdict.ts';

const { values: options } = parseArgs({
  options: {
    share: { type: 'string', default: '1' },
    /** A pattern for the names in `OTHER_WORK`, and `gateway`. */
    only: { type: 'string', default: '' },
    rows: { type: 'string', default: '100000' },
    /** V8 compiles a function fully only after thousands of calls, and a cold server would make the quiet time long. */
    'warm-up': { type: 'string', default: '2000' },
  },
});
const ONLY = new RegExp(options.only, 'u');
const TAPS_PER_SECOND = 10;
const APPROVED_AFTER_MS = 500;
const QUIET_MS = 10_000;
const MOST_TIMES = 3;
/** Enough that more wait for it than `REQUESTS_AT_ONCE`. */
const SLOW_GATEWAY = { ms: 10_000, giftsPerSecond: 160, readsPerSecond: 20, forMs: 15_000 };

/** Guests who give to the officers' assemblies in turn, so that every dashboard has news. */
function tapper(
  givers: Givers,
  { officers }: Pick<Stage, 'officers'>,
): (waitMs: number) => Promise<number> {
  const assemblies = officers.filter(({ level }) => level === 'assembly');
  let taps = 0;
  return async (waitMs) => {
    const churchId = assemblies[taps++ % assemblies.length]?.churchId;
    const began = performance.now();
    const gift = await givers.tap({ churchId });
    const tookMs = performance.now() - began;
    await sleep(waitMs);
    await givers.answer(gift, 'approve');
    return tookMs;
  };
}

async function besideSlowGateway(
  { served: { api, sandbox }, members, officers }: Stage,
  tap: () => Promise<unknown>,
): Promise<void> {
  const { ms, giftsPerSecond, readsPerSecond, forMs } = SLOW_GATEWAY;
  const readers = new Client(api);
  const assemblies = officers.filter(({ level }) => level === 'assembly');
  const reads = assemblies.flatMap(({ churchId, headers }, at) => [
    () => readers.fetch('church/dashboard/stats', headers),
    () => readers.fetch('member/transactions', members[at]?.headers ?? {}),
    () => readers.fetch(`church/verify/${churchId}`, {}),
  ]);
  let read = 0;
  sandbox.world.gatewayDelayMs = () => ms;
  const giving = arrive(() => giftsPerSecond, sleep(forMs), tap);
  await arrive(
    () => readsPerSecond,
    giving,
    async () => reads[read++ % reads.length]?.(),
  );
  sandbox.world.gatewayDelayMs = undefined;
  console.log(
    `  Reads, while ${giftsPerSecond} gifts a second wait ${ms / 1000} s for the gateway: ${readers.describe()}`,
  );
  console.log(`    Target none refused: ${verdict(readers.refused.size === 0)}`);
}

async function measure(served: Served): Promise<void> {
  const givers = await startGivers(served);
  const officers = await signInOfficers(served.pool);
  const members = await signInMembers(served.pool, 200);
  const tap = tapper(givers, { officers });
  async function tapsDuring(work: Promise<unknown>): Promise<number[]> {
    const times: number[] = [];
    await arrive(
      () => TAPS_PER_SECOND,
      work,
      async () => times.push(await tap(APPROVED_AFTER_MS)),
    );
    return times;
  }
  /** In tenths, since a quiet tap takes few milliseconds. */
  const medianMs = (times: number[]): number =>
    percentile(
      times.map((ms) => ms * 10),
      0.5,
    ) / 10;

  for (let left = readNumber('warm-up', options['warm-up']); left > 0; left -= 10)
    await Promise.all(Array.from({ length: 10 }, () => tap(0)));
  await givers.check();
  const quiet = await tapsDuring(sleep(QUIET_MS));
  console.log(`Tap to prompt, ${TAPS_PER_SECOND} a second, on ${machine()}`);
  console.log(`  Quiet: ${quiet.length} taps, ${spreadOf(quiet)}`);

  const beside: Beside = async (title, work) => {
    const [client, began] = [new Client(served.api), performance.now()];
    const working = work(client).then((said) => {
      const became = [client.answered + client.refused.size > 0 && client.describe(), said];
      return `${((performance.now() - began) / 1000).toFixed(1)} s; ${became.filter(Boolean).join('; ')}`;
    });
    const times = await tapsDuring(working);
    const ratio = medianMs(times) / medianMs(quiet);
    const toldToRetry = [...client.refused.keys()].every((name) => name.startsWith('503 '));
    if (!toldToRetry) process.exitCode = 1;
    console.log(`  ${title}: ${await working}
    ${times.length} taps, ${spreadOf(times)}
    ${ratio.toFixed(1)} times the quiet median. Target ${MOST_TIMES}: ${verdict(ratio <= MOST_TIMES && toldToRetry)}`);
  };
  const stage = { served, officers, members, beside };
  for (const [name, work] of Object.entries(OTHER_WORK))
    if (ONLY.test(name)) await work(stage, readNumber('rows', options.rows));
  if (ONLY.test('gateway')) await besideSlowGateway(stage, () => tap(0));

  const { sound, found } = await givers.check();
  if (!sound) process.exitCode = 1;
  console.log(`  Givers and webhooks: ${givers.client.describe()}`);
  console.log(`  ${found}. Each once: ${verdict(sound)}`);
}

await withDataSets([Number(options.share)], ([served]) => measure(served));
