import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { progressOf } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { act, setControls } from '#sandbox/actions.ts';
import { walletNumber } from '../bench/support/congregation.ts';
import { startIntents, termsOfIntent } from '../bench/support/intents.ts';
import { judgeBooks } from '../bench/support/judge-books.ts';
import { diceFor } from '../bench/support/simulation/dice.ts';
import { UNPAID_PROMPTS_PER_NUMBER } from './payments/core/abuse-limits.ts';
import { clientOf, ok, PASSWORD } from './testing/test-accounts.ts';
import { WALLET } from './testing/test-app.ts';
import { startPair } from './testing/test-pair.ts';
import { eventually } from './testing/test-sockets.ts';

/** How many gifts are in flight at each failure. Raise it for a longer run. */
const WAVE = Number(process.env.GIFTS_PER_WAVE ?? 16);
const PAGES_PER_MINUTE = 3;
const times = (count, work) => Array.from({ length: count }, (_, index) => work(index));

test(
  'two processes on one PostgreSQL lose and double nothing when either is killed or it restarts',
  { timeout: 300_000 + WAVE * 2000 },
  async () => {
    const pair = await startPair({
      PAYSTACK_RATE_LIMITS: `initialize=${PAGES_PER_MINUTE},charge=100000,verify=100000`,
    });
    const { world, origins, assemblies, untilAnswered } = pair;
    const dice = diceFor('two processes');
    const intents = startIntents(dice);
    const requestFor = (intent, method) => ({
      ...termsOfIntent(intent),
      gift_id: randomUUID(),
      method,
      giver_present: true,
    });
    const login = { username: 'member@example.org', password: PASSWORD };
    const { access_token: token } = await ok(clientOf(origins[0]).post('auth/login', login));
    const sockets = [pair.listen(0, token), pair.listen(1, token)];
    await eventually(() => expect(sockets.map((each) => each.connections)).toEqual([1, 1]));

    /** Sends a gift to both at once, approves its prompt, and waits until it is received. */
    async function give(bearer?) {
      const intent = intents.add(bearer ? assemblies[0] : dice.pick(assemblies));
      const request = requestFor(intent, {
        kind: 'mobile_money',
        phone: walletNumber(intents.all.length),
      });
      const send = () =>
        untilAnswered((origin) => clientOf(origin, bearer).post('give/initialize', request));
      let [state] = await Promise.all([send(), send()]);
      intent.reference = state.reference;
      while (state.status !== 'success') {
        const prompts = world.transactions.filter(
          (each) => intents.of(each) === intent && !each.paidAt,
        );
        for (const { reference } of prompts) await act(world, reference, 'approve');
        await sleep(prompts.length > 0 ? 500 : 3000);
        state = await send();
      }
    }

    const giving = [];
    /** Strikes while the gateway holds a charge whose reply will never come, with others at every stage. */
    async function amidGifts(strike) {
      const before = world.transactions.length;
      giving.push(...times(WAVE, (index) => sleep(index * 40).then(() => give())));
      while (world.transactions.length < before + WAVE / 2) await sleep(5);
      setControls(world, { faults: [{ kind: 'hang', path: '/charge', times: 2 }] });
      giving.push(give(), give());
      while (world.controls.faults.length > 0) await sleep(5);
      await strike();
    }

    for (const which of [0, 1]) {
      await amidGifts(() => pair.kill(which));
      await give();
      await pair.revive(which);
    }
    await eventually(() => expect(sockets.map((each) => each.connections)).toEqual([2, 2]));
    for (const each of sockets) each.topics.length = 0;
    await amidGifts(async () => {
      // A job is sending a receipt as the database goes, and finishes without it.
      world.calls.length = 0;
      setControls(world, { delayMs: SECOND_MS });
      while (!world.calls.some((call) => call.endsWith('/sms/send'))) await sleep(5);
      await pair.restartDatabase(async () => {
        setControls(world, {});
        await sleep(2 * SECOND_MS);
        for (const origin of origins) {
          const { status, headers } = await clientOf(origin).get('church/verify/GRACE');
          expect([status, headers.has('retry-after')]).toEqual([503, true]);
          expect((await fetch(`${origin}/readyz`)).status).toBe(503);
        }
      });
    });

    // Each process tells its sockets that they may have missed something, and then passes on news again.
    await eventually(() =>
      expect(sockets.map((each) => each.topics.includes('session'))).toEqual([true, true]),
    );
    await give(token);
    await eventually(() =>
      expect(sockets.map((each) => each.topics.includes('giving'))).toEqual([true, true]),
    );

    await Promise.all(giving);
    expect([...pair.statuses].map(String).sort()).toEqual(['200', '503', 'no answer']);
    expect(await judgeBooks(pair.db, world, intents)).toEqual({
      problems: [],
      paid: intents.all.length,
      secondPayments: 0,
    });
    expect(world.transactions).toHaveLength(intents.all.length);
    expect(new Set(world.sms.map(({ recipient }) => recipient)).size).toBe(world.sms.length);
    expect(await pair.checkLedger()).toBe(0);

    // One process finds the decline, and the requests that both hold are told.
    const wallet = { kind: 'mobile_money', phone: walletNumber(0) };
    const prompted = await ok(
      clientOf(origins[0]).post('give/initialize', requestFor(intents.add(assemblies[0]), wallet)),
    );
    const wait = { reference: prompted.reference, seen: progressOf(prompted), wait_seconds: 25 };
    const held = origins.map((origin) => ok(clientOf(origin).post('give/verify', wait)));
    await sleep(SECOND_MS);
    await act(world, `${prompted.reference}-1`, 'decline');
    expect(await Promise.all(held)).toMatchObject(times(2, () => ({ reason: 'declined' })));

    const inTurns = async (count, method) => {
      const answers = [];
      for (let index = 0; index < count; index += 1) {
        const request = requestFor(intents.add(assemblies[0]), method);
        const { body } = await clientOf(origins[index % 2]).post('give/initialize', request);
        answers.push(body.code ?? body.reason ?? body.status);
      }
      return answers;
    };
    expect(
      await inTurns(UNPAID_PROMPTS_PER_NUMBER + 2, { kind: 'mobile_money', phone: WALLET }),
    ).toEqual([
      ...times(UNPAID_PROMPTS_PER_NUMBER, () => 'pending'),
      ...times(2, () => 'too_many_attempts'),
    ]);
    expect(await inTurns(PAGES_PER_MINUTE + 2, { kind: 'card' })).toEqual([
      ...times(PAGES_PER_MINUTE, () => 'pending'),
      ...times(2, () => 'gateway_busy'),
    ]);

    await ok(clientOf(origins[1], token).get('member/transactions'));
    await ok(clientOf(origins[0], token).post('auth/logout'));
    expect((await clientOf(origins[1], token).get('member/transactions')).status).toBe(401);
    await eventually(() =>
      expect(sockets.map(({ socket }) => socket.active)).toEqual([false, false]),
    );
  },
);
