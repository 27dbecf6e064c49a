import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { findTransaction } from '#sandbox/paystack/transactions.ts';
import { ledgerChecks } from '#server/books/core/integrity.ts';
import { rebuildTotals } from '#server/books/core/rebuild-totals.ts';
import { rollUpTotals } from '#server/books/core/roll-up-totals.ts';
import { runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { test } from '#server/testing/test-app.ts';

const times = (count, work) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const walletNumber = (index) => ({ kind: 'mobile_money', phone: `024555${2000 + index}` });

test('twenty copies of a new gift at once make one gift and one call', async ({ app }) => {
  app.control({ delayMs: 50 });
  const request = app.gift();
  const states = await times(20, () => app.give(request));

  expect(new Set(states.map((state) => state.reference)).size).toBe(1);
  expect(app.world.calls).toEqual(['POST /charge']);
  expect(await app.count("people where kind = 'guest'")).toBe(1);
});

test('ten taps on Try again at once, under different numbers, leave one live prompt', async ({
  app,
}) => {
  const request = app.gift();
  await app.act(await app.give(request), 'decline');
  await times(10, (index) => app.post('give/initialize', { ...request, attempt: 2 + index }));
  expect(app.world.transactions.map((each) => each.status)).toEqual(['failed', 'ongoing']);
});

test('webhooks, verify and sweepers racing over one payment post it once', async ({ app }) => {
  const states = await times(10, (index) => app.give(app.gift({ method: walletNumber(index) })));
  app.control({ webhooks: 'repeat' });
  app.pass(MINUTE_MS);
  await Promise.all([
    ...states.flatMap((state) => [app.act(state, 'approve'), app.verify(state)]),
    app.sweep(),
    app.sweep(),
  ]);
  await Promise.all([app.sweep(), app.sweep()]);

  expect(await app.count("gifts where status = 'success'")).toBe(10);
  expect(await app.count('ledger_entries')).toBe(10);
  expect(app.world.sms).toHaveLength(10);
  expect(app.logs.filter((line) => line.includes('"error"'))).toEqual([]);
});

test('totals that are rebuilt while gifts are posted hold each gift once', async ({ app }) => {
  const states = await times(20, (index) => app.give(app.gift({ method: walletNumber(index) })));
  await app.act(states.pop(), 'approve');
  const posting = { on: true };
  async function keepRebuilding() {
    while (posting.on) {
      await app.rows(
        'update ledger_totals set amount_minor = amount_minor + 1 where ctid = (select min(ctid) from ledger_totals)',
      );
      await rebuildTotals(app.ctx);
      // The next round would mend a miscount, so each is judged by itself.
      const results = await runIntegrityChecks(app.ctx.db, ledgerChecks);
      expect(results.flatMap(({ examples }) => examples)).toEqual([]);
    }
  }
  async function post() {
    for (const state of states)
      await Promise.all([app.act(state, 'approve'), rollUpTotals(app.ctx)]);
    posting.on = false;
  }
  await Promise.all([keepRebuilding(), post()]);
  expect([await app.count('ledger_entries'), await app.brokenRules()]).toEqual([20, []]);
});

test('a cancel that races its own gift always ends cancelled', async ({ app }) => {
  await times(20, async (index) => {
    const request = app.gift({ giver_present: false, method: walletNumber(index) });
    const [made, cancelled] = await Promise.all([
      app.give(request),
      app.post('give/cancel', { gift_id: request.gift_id }),
    ]);
    expect(cancelled.body.reference).toBe(made.reference);
    expect((await app.give({ ...request, giver_present: true })).status).toBe('cancelled');
  });
  expect(app.world.transactions).toEqual([]);
});

test('two checkout pages paid at the same moment count once, and one is owed back', async ({
  app,
}) => {
  const request = app.gift({ method: { kind: 'card' } });
  const states = [await app.give(request), await app.give({ ...request, attempt: 2 })];
  await Promise.all(states.map((state) => app.act(state, 'approve')));
  expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000, owed_back: -5000 });
});

test('300 givers behind one address in two minutes all get through, mishaps and all', async ({
  app,
}) => {
  const split = [
    app.lines({ Tithe: 700, Missions: 300 }),
    app.lines({ Missions: 300, Tithe: 700 }),
  ];
  /** One in ten pays by card, and one in fifteen is asked for a code. */
  function methodOf(index) {
    if (index % 10 === 0) return { kind: 'card' };
    return index % 15 === 1
      ? { kind: 'mobile_money', phone: `020555${2000 + index}` }
      : walletNumber(index);
  }
  const enterCode = ({ reference }, otp) => app.byLink({ reference }, 'otp', { otp });

  await times(15, async (lane) => {
    for (let index = lane; index < 300; index += 15) {
      app.pass((2 * MINUTE_MS) / 300);
      const request = app.gift({ method: methodOf(index), lines: split[index % 2] });
      let state = await app.give(request);
      // A reply is lost on the hall's weak cell.
      if (index % 12 === 0) await app.give(request);
      // A quarter fail at first, and so do half of the cards.
      if (index % 4 === 0) {
        if (state.next_step === 'enter_code') await enterCode(state, '000000');
        else await app.act(state, index % 3 === 0 ? 'ignore' : 'decline');
        state = await app.give({ ...request, attempt: 2 });
      }
      if (state.next_step === 'enter_code') {
        const { wallet } = findTransaction(app.world, `${state.reference}-${state.attempt}`);
        expect((await enterCode(state, wallet.code)).body.next_step).toBe('approve_prompt');
      }
      await app.act(state, 'approve');
      if (index % 20 === 0) await rollUpTotals(app.ctx);
    }
  });
  expect(await app.count("gifts where status = 'success'")).toBe(300);
  expect(await app.count('(select distinct address_key from attempts) keys')).toBe(1);
  await rollUpTotals(app.ctx);

  expect(await app.balances()).toMatchObject({
    'giving Tithe': -210_000,
    'giving Missions': -90_000,
  });
  const hq =
    "ledger_rollups join churches c on c.id = church_id where code = 'HQ' and account = 'giving'";
  expect(await app.rows(`select sum(amount_minor)::bigint as minor from ${hq}`)).toEqual([
    { minor: -300_000 },
  ]);
  expect(app.logs.filter((line) => line.includes('"error"'))).toEqual([]);
});
