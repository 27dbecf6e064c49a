import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { act } from '#sandbox/actions.ts';
import { walletNumber } from '../bench/support/congregation.ts';
import { startIntents, termsOfIntent } from '../bench/support/intents.ts';
import { judgeBooks } from '../bench/support/judge-books.ts';
import { diceFor } from '../bench/support/simulation/dice.ts';
import { clientOf } from './testing/test-accounts.ts';
import { startPair } from './testing/test-pair.ts';

/** Raise these for a longer run. */
const ROUNDS = Number(process.env.OUTAGE_ROUNDS ?? 2);
const PAUSE_SECONDS = Number(process.env.OUTAGE_SECONDS ?? 1);
const GIFTS_PER_SECOND = 10;
const METRICS_TOKEN = 'a-token-for-the-tests';
const PATIENTLY = { timeout: MINUTE_MS, interval: 200 };

test(
  'after PostgreSQL is paused and killed under load, round after round, every pool is whole and every gift is paid once',
  { timeout: (4 + ROUNDS) * MINUTE_MS },
  async () => {
    const pair = await startPair({
      METRICS_TOKEN,
      NODE_OPTIONS: '--max-old-space-size=512',
      PAYSTACK_RATE_LIMITS: 'charge=100000,verify=100000',
    });
    const { world, origins, assemblies, untilAnswered } = pair;
    const dice = diceFor('outages');
    const intents = startIntents(dice);
    const giving = [];

    async function give() {
      const intent = intents.add(dice.pick(assemblies));
      const request = {
        ...termsOfIntent(intent),
        gift_id: randomUUID(),
        method: { kind: 'mobile_money', phone: walletNumber(intents.all.length) },
        giver_present: true,
      };
      for (;;) {
        const state = await untilAnswered((origin) =>
          clientOf(origin).post('give/initialize', request),
        );
        intent.reference = state.reference;
        if (state.status === 'success') return;
        const prompts = world.transactions.filter(
          (each) => intents.of(each) === intent && !each.paidAt,
        );
        for (const { reference } of prompts) await act(world, reference, 'approve');
        await sleep(prompts.length > 0 ? 500 : 3000);
      }
    }
    async function giveFor(seconds) {
      for (let count = 0; count < seconds * GIFTS_PER_SECOND; count += 1) {
        giving.push(give());
        await sleep(SECOND_MS / GIFTS_PER_SECOND);
      }
    }
    const statusesOf = (path) =>
      Promise.all(origins.map(async (origin) => (await fetch(origin + path)).status));

    for (let round = 0; round < ROUNDS; round += 1) {
      await giveFor(1);
      // It freezes with gifts at every stage, so that some are about to begin a transaction.
      const charged = world.transactions.length;
      giving.push(...Array.from({ length: 2 * GIFTS_PER_SECOND }, give));
      while (world.transactions.length < charged + 2) await sleep(1);
      pair.pauseDatabase();
      await giveFor(PAUSE_SECONDS);
      await pair.restartDatabase(async () => {
        expect([await statusesOf('/livez'), await statusesOf('/readyz')]).toEqual([
          [200, 200],
          [503, 503],
        ]);
      });
      await expect.poll(() => statusesOf('/readyz'), PATIENTLY).toEqual([200, 200]);
    }

    await Promise.all(giving);
    for (const origin of origins) {
      const headers = { authorization: `Bearer ${METRICS_TOKEN}` };
      await expect
        .poll(async () => (await fetch(`${origin}/metrics`, { headers })).text(), PATIENTLY)
        .toContain('offertory_database_connections{state="busy"} 0');
    }
    expect(pair.statuses).not.toContain(500);
    expect(await judgeBooks(pair.db, world, intents)).toEqual({
      problems: [],
      paid: intents.all.length,
      secondPayments: 0,
    });
  },
);
