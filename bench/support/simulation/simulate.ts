import { sql } from 'drizzle-orm';
import type { GiftMethod } from '#common/giving/api/giving.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { callerFor } from '#server/demo/act-as.ts';
import { addMember, seedDenomination, walletNumber, type Assembly } from '../congregation.ts';
import { startIntents, type Intents } from '../intents.ts';
import { judgeBooks, type Verdict } from '../judge-books.ts';
import { BACKUP_MS, CALM_FROM_MS, END_MS, serviceAt, SERVICES, thinningPace } from './calendar.ts';
import { startDiallers } from './diallers.ts';
import { give, type Giver } from './givers.ts';
import { judgePayouts } from './judge-payouts.ts';
import { beginAsMember, expectPlanGift, stopPlanAgain, type Member } from './members.ts';
import { answerPrompt, takeBack } from './payers.ts';
import { schedulePayouts } from './payouts.ts';
import type { StepCount } from './processes.ts';
import { startRegistrations } from './registrations.ts';
import { backUpAndRestore, reconcileAtNight } from './restores.ts';
import { runSweepers } from './run-sweepers.ts';
import { hireStaff } from './staff.ts';
import { setStage, type Stage } from './stage.ts';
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

const GIFTS_PER_MEMBER = 15;
const GIFTS_PER_BOOKING = 12;
const TAP_EVERY_MS = 300;
/** Weeks pass before PostgreSQL's own timer does this, and payouts are slow to explain without it. */
const ANALYZE = sql`analyze ledger_entries, refunds, settlements`;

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
  const admin = await callerFor(backstage, 'admin');
  const staff = hireStaff(stage, admin);
  const diallers = startDiallers(stage);
  const registrations = await startRegistrations(
    stage,
    admin,
    assemblies,
    gifts / GIFTS_PER_BOOKING,
  );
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

  const watch = watchCharges(stage, {
    of: (each) => registrations.bookerOf(each) ?? intents.of(each),
  });
  stage.onCharge = (charge, call) => {
    watch(charge, call);
    registrations.bookerOf(charge)?.charges.push(charge);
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

  /** Notes the next gift at once, and gives what its giver then does. */
  function nextGift(): () => Promise<void> {
    const way = dice.weighted({ app: 86, menu: 7, dial_string: 7 });
    const phone = walletNumber(intents.all.length, dice.chance(0.12));
    if (way === 'menu') {
      const intent = intents.addPlain(dice.pick(assemblies));
      return () => diallers.giveByMenu(intent, phone);
    }
    const giver = anyGiver(stage, intents, assemblies, members);
    return () => (way === 'app' ? giveAndRegret(giver) : diallers.giveByDialString(giver, phone));
  }

  async function holdService(week: number): Promise<void> {
    for (const member of members) {
      if (week > 0) expectPlanGift(stage, intents, member);
      else timeline.after(0, () => beginAsMember(stage, intents, member, SERVICES));
    }
    await timeline.sleep(1);
    while (intents.all.length < (gifts * (week + 1)) / SERVICES) {
      timeline.after(0, nextGift());
      await timeline.sleep(dice.between(0, 2 * TAP_EVERY_MS));
    }
    await timeline.sleep(10 * MINUTE_MS);
    await backstage.db.execute(ANALYZE).finally(timeline.hold());
    await timeline.sleep(4 * HOUR_MS);
    await staff.releaseDoubtful();
    await staff.payBackFlags();
    await registrations.seeTo();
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
    diallers.forgetSessions();
    registrations.forgetUnrecoverable();
  }

  for (let week = 0; week < SERVICES; week += 1)
    timeline.after(serviceAt(week) - timeline.nowMs(), () => holdService(week));
  timeline.after(CALM_FROM_MS - timeline.nowMs(), () => (stage.weather = CALM));
  for (const atMs of [CALM_FROM_MS + 3 * DAY_MS, END_MS])
    timeline.after(atMs - timeline.nowMs(), () =>
      staff.releaseDoubtful().then(registrations.seeTo),
    );
  timeline.after(0, () => schedulePayouts(stage));
  const lostMs = serviceAt(1) + dice.between(10 * SECOND_MS, 4 * MINUTE_MS) - BACKUP_MS;
  timeline.after(BACKUP_MS - timeline.nowMs(), () =>
    backUpAndRestore(stage, lostMs, forgetUnrecoverable),
  );
  runSweepers(stage, thinningPace(stage, (gifts / SERVICES) * TAP_EVERY_MS));
  await timeline.run();

  const transactions = world.transactions.filter((each) => !registrations.bookerOf(each));
  const verdict = await judgeBooks(backstage.db, { ...world, transactions }, intents);
  const problems = [
    stage.problems,
    verdict.problems,
    await staff.judge(),
    await diallers.judge(),
    await registrations.judge(),
    await judgePayouts(backstage.db, world),
  ];
  return { ...verdict, problems: problems.flat() };
}

/** Three Sundays of giving, booking and payouts in a storm of faults, and a calm week for all to come to rest. */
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
