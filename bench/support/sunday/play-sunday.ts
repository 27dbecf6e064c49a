import { sql } from 'drizzle-orm';
import { HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { findTransaction } from '#sandbox/paystack/transactions.ts';
import { queryRows } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { seedDenomination, walletNumber } from '../congregation.ts';
import { startIntents } from '../intents.ts';
import { judgeBooks, type Verdict } from '../judge-books.ts';
import { runSweepers } from '../simulation/run-sweepers.ts';
import { FIRST_SERVICE_MS, setStage, type Stage } from '../simulation/stage.ts';
import { watchCharges } from '../simulation/watch-charges.ts';
import { CALM } from '../simulation/weather.ts';
import { giveInPerson, WAITS } from './present-giver.ts';
import { addCardholder, seedPlans } from './seed-plans.ts';
import { startWaits, type Waits } from './waits.ts';

export interface Sunday {
  seed: number;
  gifts: number;
  recurring: number;
  /** Of the gateway's default rate limits. */
  limitShare: number;
}

export interface SundayReport extends Verdict {
  waits: Waits;
  tally: Record<string, number>;
}

const RUSH_MS = 30 * MINUTE_MS;
const GIVE_UP_MS = 6 * HOUR_MS;
const GIFTS_PER_CARDHOLDER = 200;
const GIVERS_PER_ADDRESS = 300;
/** No wait depends on the other sweepers, so they run rarely, to save time. */
const WAITED_FOR = ['attempts', 'plans', 'saved cards'];
const LOSES_A_FEW_WEBHOOKS = { ...CALM, webhook: { ...CALM.webhook, sound: 99, lost: 1 } };

async function noteReceipts({ backstage, sandbox }: Stage, waits: Waits): Promise<void> {
  const rows = await queryRows<{ reference: string; posted_ms: number; recurring: boolean }>(
    backstage.db,
    sql`select replace(e.source, 'attempt:', '') as reference, g.plan_id is not null as recurring,
        (extract(epoch from e.posted_at) * 1000)::bigint as posted_ms
      from ledger_entries e join gifts g on g.id = e.subject_id where e.kind = 'gift'`,
  );
  for (const { reference, posted_ms: postedMs, recurring } of rows) {
    const paidMs = Date.parse(findTransaction(sandbox.world, reference)?.paidAt ?? '');
    waits.add(recurring ? WAITS.recurringReceived : WAITS.received, postedMs - paidMs);
    if (recurring) waits.add(WAITS.recurring, paidMs - FIRST_SERVICE_MS);
  }
}

async function play(stage: Stage, { gifts, recurring }: Sunday): Promise<SundayReport> {
  const { backstage, dice, timeline } = stage;
  const { world } = stage.sandbox;
  const assemblies = await seedDenomination(backstage);
  const intents = startIntents(dice);
  const waits = startWaits(Object.values(WAITS));
  const due = await seedPlans(stage, intents, assemblies, recurring);
  const cardholders: SignedInCaller[] = [];
  for (let serial = 1; serial <= 1 + gifts / GIFTS_PER_CARDHOLDER; serial += 1)
    cardholders.push(await addCardholder(backstage, serial, dice.pick(assemblies)));
  await backstage.db.execute(sql`analyze`);

  let unfinished = gifts + due.length;
  const owed = new Set(due);
  const watch = watchCharges(stage, intents);
  stage.onCharge = (charge, call) => {
    watch(charge, call);
    const intent = intents.of(charge);
    if (intent && owed.delete(intent)) unfinished -= 1;
  };

  async function tap(serial: number): Promise<void> {
    const kind = dice.weighted({ mobile_money: 88, card: 8, saved_card: 4 });
    const hall = Math.floor(serial / GIVERS_PER_ADDRESS);
    await giveInPerson(stage, waits, {
      intent: intents.add(dice.pick(assemblies)),
      method: kind === 'mobile_money' ? { kind, phone: walletNumber(serial) } : { kind },
      caller:
        kind === 'saved_card'
          ? dice.pick(cardholders)
          : { address: `2001:db8:${hall}::1`, language: 'en' },
    });
    unfinished -= 1;
  }

  timeline.after(FIRST_SERVICE_MS - timeline.nowMs(), async () => {
    let endMs = FIRST_SERVICE_MS + GIVE_UP_MS;
    runSweepers(stage, {
      twinShare: 0,
      pauseMs({ name, everyMs }) {
        if (unfinished === 0) endMs = Math.min(endMs, timeline.nowMs() + 2 * MINUTE_MS);
        if (timeline.nowMs() >= endMs) return undefined;
        return WAITED_FOR.includes(name) ? everyMs : Math.max(everyMs, MINUTE_MS / 2);
      },
    });
    const taps = Array.from({ length: gifts }, () => FIRST_SERVICE_MS + dice.between(0, RUSH_MS));
    for (const [serial, atMs] of taps.sort((a, b) => a - b).entries()) {
      await timeline.sleep(atMs - timeline.nowMs());
      if (serial > 0 && serial % Math.ceil(gifts / 10) === 0) console.log(`${serial} have tapped`);
      timeline.after(0, () => tap(serial));
    }
  });
  await timeline.run();

  await noteReceipts(stage, waits);
  const verdict = await judgeBooks(backstage.db, world, intents);
  return {
    ...verdict,
    problems: [...stage.problems, ...verdict.problems],
    waits,
    tally: stage.tally,
  };
}

/** Half an hour's rush, with every recurring offering due as it begins, until the last is received. */
export async function playSunday(clusterUrl: string, sunday: Sunday): Promise<SundayReport> {
  const { seed, limitShare } = sunday;
  const stage = await setStage({
    clusterUrl,
    seed: String(seed),
    weather: LOSES_A_FEW_WEBHOOKS,
    limitShare,
  });
  try {
    return await play(stage, sunday);
  } finally {
    await stage.close();
  }
}
