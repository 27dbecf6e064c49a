import type { GiftMethod } from '#common/giving/api/giving.ts';
import { clamp, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { addMember, seedDenomination, walletNumber, type Assembly } from '../congregation.ts';
import { startIntents, type Intents } from '../intents.ts';
import { judgeBooks, type Verdict } from '../judge-books.ts';
import { give, type Giver } from './givers.ts';
import { beginAsMember, expectPlanGift, stopPlanAgain, type Member } from './members.ts';
import { answerPrompt, takeBack } from './payers.ts';
import type { StepCount } from './processes.ts';
import { backUpAndRestore, reconcileAtNight } from './restores.ts';
import { runSweepers, type Pace } from './run-sweepers.ts';
import { hireStaff } from './staff.ts';
import { FIRST_SERVICE_MS, setStage, type Stage } from './stage.ts';
import { watchCharges } from './watch-charges.ts';
import { CALM, STORM } from './weather.ts';

export interface Run {
  seed: number;
  gifts: number;
}

export interface Report extends Run, Verdict {
  tally: Record<string, number>;
  steps: Record<string, StepCount>;
  /** The same for the same seed and size, on the same code. */
  trace: string;
}

const WEEK_MS = 7 * DAY_MS;
const SERVICES = 3;
const GIFTS_PER_MEMBER = 15;
const TAP_EVERY_MS = 300;
/** Recurring offerings are due by then in every church's time zone, and none before the hour before. */
const serviceAt = (week: number): number => FIRST_SERVICE_MS + week * WEEK_MS;
/** The night before the second service, during or just after which the database is restored from it. */
const BACKUP_MS = serviceAt(1) - 7 * HOUR_MS;
const CALM_FROM_MS = serviceAt(SERVICES - 1) + 6 * DAY_MS;
/** By then the last retry has been made, and whatever waited for its giver has lapsed. */
const END_MS = serviceAt(SERVICES - 1) + 14 * DAY_MS;
/** A run that was cut short, or took this many steps, may have left work. */
const BUSY_STEPS = 60;

/**
 * Sweepers run at their own pace during a service, and ever more rarely after it, so that weeks cost
 * seconds. They sleep through the hours before the next, so that recurring offerings fall due in its rush.
 */
function thinningPace(stage: Stage, serviceMs: number): Pace {
  const { timeline } = stage;
  return {
    twinShare: 0.2,
    pauseMs({ name, everyMs }, steps) {
      const nowMs = timeline.nowMs();
      if (nowMs < FIRST_SERVICE_MS) return FIRST_SERVICE_MS - nowMs;
      if (steps >= BUSY_STEPS) return everyMs;
      if (nowMs > END_MS) return undefined;
      const week = Math.min(Math.floor((nowMs - FIRST_SERVICE_MS) / WEEK_MS), SERVICES - 1);
      const quietMs = nowMs - Math.max(serviceAt(week) + serviceMs, stage.recoveredAtMs ?? 0);
      const [growth, longestMs] = name === 'attempts' ? [4, 4 * DAY_MS] : [1, 12 * HOUR_MS];
      // A saved card may be charged for a day, and a longer sleep would be an outage that outlasts that.
      const pauseMs = clamp(quietMs * growth, everyMs, quietMs < DAY_MS ? 2 * HOUR_MS : longestMs);
      const nextMs = week < SERVICES - 1 ? serviceAt(week + 1) - nowMs : Infinity;
      return pauseMs > nextMs - 3 * HOUR_MS ? nextMs + 1 : pauseMs;
    },
  };
}

function anyGiver(
  { dice }: Stage,
  intents: Intents,
  assemblies: Assembly[],
  members: Member[],
): Giver {
  const member = dice.pick(members);
  if (member.hasCard && dice.chance(0.15)) {
    const methods: GiftMethod[] = [
      { kind: 'saved_card' },
      ...(dice.chance(0.5) ? [member.wallet] : []),
    ];
    return { intent: intents.add(member.assembly), caller: member.caller, methods };
  }
  const serial = intents.all.length;
  const wallet = { kind: 'mobile_money', phone: walletNumber(serial, dice.chance(0.12)) } as const;
  const page = { kind: 'card' } as const;
  return {
    intent: intents.add(dice.pick(assemblies)),
    caller: { address: `203.0.113.${serial % 250}`, language: dice.pick(LANGUAGES) },
    methods: dice.chance(0.88) ? [wallet, wallet, page] : [page, wallet],
  };
}

async function play(stage: Stage, gifts: number): Promise<Verdict> {
  const { backstage, dice, timeline } = stage;
  const { world } = stage.sandbox;
  const assemblies = await seedDenomination(backstage);
  const intents = startIntents(dice);
  const staff = await hireStaff(stage);
  const members: Member[] = [];
  for (let serial = 0; serial < gifts / GIFTS_PER_MEMBER; serial += 1) {
    const assembly = dice.pick(assemblies);
    const wallet = { kind: 'mobile_money', phone: walletNumber(900_000 + serial) } as const;
    members.push({
      caller: await addMember(backstage, serial, assembly.churchId),
      assembly,
      wallet,
    });
  }

  const watch = watchCharges(stage, intents);
  stage.onCharge = (charge, call) => {
    watch(charge, call);
    world.controls.savedCards = dice.weighted({ pay: 80, decline: 8, no_funds: 8, challenge: 4 });
    if (charge.wallet) timeline.after(0, () => answerPrompt(stage, charge));
    if (dice.chance(0.025)) timeline.after(0, () => takeBack(stage, charge));
  };

  async function giveAndRegret(giver: Giver): Promise<void> {
    const last = await give(stage, giver);
    if (last?.status !== 'success' || !dice.chance(0.1)) return;
    for (let left = dice.between(1, 2); left > 0; left -= 1)
      timeline.after(0, () => staff.refund(last));
  }

  async function holdService(week: number): Promise<void> {
    for (const member of members) {
      if (week > 0) expectPlanGift(stage, intents, member);
      else timeline.after(0, () => beginAsMember(stage, intents, member, SERVICES));
    }
    await timeline.sleep(1);
    while (intents.all.length < (gifts * (week + 1)) / SERVICES) {
      const giver = anyGiver(stage, intents, assemblies, members);
      timeline.after(0, () => giveAndRegret(giver));
      await timeline.sleep(dice.between(0, 2 * TAP_EVERY_MS));
    }
    await timeline.sleep(4 * HOUR_MS);
    await staff.releaseDoubtful();
    await staff.payBackFlags();
    await timeline.sleep(12 * HOUR_MS);
    await reconcileAtNight(stage);
  }

  /** What the gateway never heard of cannot come back, so nothing more is expected of it. */
  function forgetUnrecoverable(): void {
    const charged = new Set(world.transactions.map((each) => intents.of(each)));
    for (const intent of intents.all) {
      if ((intent.cancelledAtMs ?? 0) > BACKUP_MS) intent.cancelledAtMs = undefined;
      if (charged.has(intent)) continue;
      intent.reference = undefined;
      if (intent.fromMs === 0) intent.mustBeCharged = false;
    }
    for (const member of members) stopPlanAgain(stage, member);
    staff.forgetUnsent();
  }

  for (let week = 0; week < SERVICES; week += 1)
    timeline.after(serviceAt(week) - timeline.nowMs(), () => holdService(week));
  timeline.after(CALM_FROM_MS - timeline.nowMs(), () => (stage.weather = CALM));
  timeline.after(END_MS - timeline.nowMs(), () => staff.releaseDoubtful());
  const lostMs = serviceAt(1) + dice.between(10 * SECOND_MS, 4 * MINUTE_MS) - BACKUP_MS;
  timeline.after(BACKUP_MS - timeline.nowMs(), () =>
    backUpAndRestore(stage, lostMs, forgetUnrecoverable),
  );
  runSweepers(stage, thinningPace(stage, (gifts / SERVICES) * TAP_EVERY_MS));
  await timeline.run();

  const verdict = await judgeBooks(backstage.db, world, intents);
  return {
    ...verdict,
    problems: [...stage.problems, ...verdict.problems, ...(await staff.judge())],
  };
}

/** Three Sundays of giving in a storm of faults, and a calm week for all to come to rest. */
export async function simulate(clusterUrl: string, run: Run): Promise<Report> {
  const stage = await setStage({ clusterUrl, seed: String(run.seed), weather: STORM });
  try {
    const verdict = await play(stage, run.gifts);
    const { tally, processes } = stage;
    return {
      ...run,
      ...verdict,
      tally,
      steps: Object.fromEntries(processes.steps),
      trace: processes.trace(),
    };
  } finally {
    await stage.close();
  }
}
