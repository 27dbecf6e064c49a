// A Sunday in real time, through HTTP: gifts, a slow gateway, members' sockets and dashboards together.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { perSecond, withBareRoute } from './support/bare-route.ts';
import { arrive } from './support/load/arrivals.ts';
import { Client } from './support/load/client.ts';
import { startGivers } from './support/load/givers.ts';
import { DASHBOARD, openApps, OWN_GIVING } from './support/load/open-apps.ts';
import { signInMembers, signInOfficers } from './support/load/sessions.ts';
import { countProcessorTime, peakMb } from './support/load/usage.ts';
import { percentile, spreadOf } from './support/percentile.ts';
import { readNumber } from './support/read-number.ts';
import { withDataSets, type Served } from './support/serve.ts';
import { machine, verdict } from './support/verdict.ts';

const { values: options } = parseArgs({
  options: {
    share: { type: 'string', default: '1' },
    minutes: { type: 'string', default: '10' },
    /** Gifts a second, in place of a share of the bare route's. */
    rate: { type: 'string' },
  },
});
const SECONDS = readNumber('minutes', options.minutes, 'any') * 60;
/** The rate rises to its height first, as it does when services begin. */
const RISE_SECONDS = Math.min(30, SECONDS / 4);
const OF_BARE_RATE = 20;
const MEMBERS = 500;
const SHARES = { members: 0.2, declines: 0.03 };
const REPORT_EVERY_MS = 30_000;

/** The median of three rounds, after one that warms the route. */
function bareRate(served: Served): Promise<number> {
  return withBareRoute(served, async (insertRow) => {
    const rounds: number[] = [];
    while (rounds.length < 4) rounds.push(await perSecond(insertRow, Math.min(SECONDS / 10, 10)));
    return percentile(rounds.slice(1), 0.5);
  });
}

async function chooseRate(served: Served): Promise<number> {
  if (options.rate !== undefined) return readNumber('rate', options.rate, 'any');
  const bare = await bareRate(served);
  console.log(
    `  A bare route inserts ${bare} rows a second, and gifts come at 1/${OF_BARE_RATE} of that`,
  );
  return bare / OF_BARE_RATE;
}

async function measure(served: Served): Promise<void> {
  const { origin, api, pool, pid, sandbox } = served;
  console.log(`A Sunday of ${options.minutes} minutes, on ${machine()}`);
  const rate = await chooseRate(served);
  const [givers, readers] = [await startGivers(served), new Client(api)];
  const members = await signInMembers(pool, MEMBERS);
  const phones = await openApps(origin, readers, members, OWN_GIVING);
  const dashboards = await openApps(origin, readers, await signInOfficers(pool), DASHBOARD);
  sandbox.world.gatewayDelayMs = () => randomInt(300, 1501);

  const ms = { prompt: [] as number[], approve: [] as number[], decline: [] as number[] };
  let [taps, byMembers] = [0, 0];
  async function give(): Promise<void> {
    taps += 1;
    const member =
      Math.random() < SHARES.members ? members[byMembers++ % members.length] : undefined;
    const tappedAt = performance.now();
    const gift = await givers.tap({ member });
    ms.prompt.push(performance.now() - tappedAt);
    const answer = Math.random() < SHARES.declines ? 'decline' : 'approve';
    const [answeredAt, shownAt] = await Promise.all([
      sleep(randomInt(8000, 25_001)).then(async () => {
        const at = performance.now();
        await givers.answer(gift, answer);
        return at;
      }),
      givers.follow(gift).then(() => performance.now()),
    ]);
    ms[answer].push(shownAt - answeredAt);
  }

  const [began, used] = [performance.now(), await countProcessorTime(served)];
  const passed = (): number => Math.round((performance.now() - began) / 1000);
  let reported = 0;
  const reporting = setInterval(() => {
    const latest = ms.approve.slice(reported);
    reported += latest.length;
    console.log(
      `  ${passed()} s: ${taps} gifts, ${peakMb(pid)} MB; paid to shown ${spreadOf(latest)}`,
    );
  }, REPORT_EVERY_MS);
  try {
    const rateAt = (seconds: number): number => rate * Math.min(0.1 + seconds / RISE_SECONDS, 1);
    await arrive(rateAt, sleep((RISE_SECONDS + SECONDS) * 1000), give);
  } finally {
    clearInterval(reporting);
    await Promise.all([phones.close(), dashboards.close()]);
  }
  const [seconds, processor] = [passed(), await used()];
  const { sound, found } = await givers.check();
  if (!sound) process.exitCode = 1;

  const noneRefused = givers.client.refused.size + readers.refused.size === 0;
  const shownMs = percentile(ms.approve, 0.95);
  console.log(`  ${rate.toFixed(0)} gifts a second, ${byMembers} of ${taps} from members who were signed in
  ${found}. Each once: ${verdict(sound)}
  Givers and webhooks: ${givers.client.describe()}
  Members' apps and dashboards: ${readers.describe()}
  Target none refused: ${verdict(noneRefused)}
  The server had at most ${peakMb(pid)} MB. Target 500: ${verdict(peakMb(pid) < 500)}
  Paid to shown: ${spreadOf(ms.approve)}. Target 1000 at p95: ${verdict(shownMs <= 1000)}
  Declined to shown: ${spreadOf(ms.decline)}
  Tap to prompt, with the gateway's time: ${spreadOf(ms.prompt)}
  ${dashboards.refetchMs.length} refetches of a dashboard: ${spreadOf(dashboards.refetchMs)}
  Processor time in ${seconds} s, with the load and the sandbox in ${peakMb(process.pid)} MB:`);
  for (const [name, spent] of processor)
    console.log(
      `    ${name}: ${spent.toFixed(1)} s, or ${((spent * 1000) / taps).toFixed(2)} ms a gift`,
    );
}

await withDataSets([Number(options.share)], ([served]) => measure(served));
