import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { chargeUnattended } from '#server/payments/sweepers/charge-unattended.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { BY_WALLET, cardCharges, historyOf, test } from '#server/testing/test-member.ts';
import { runPlans } from './run-plans.ts';

const TODAY = '2027-01-03';
const twoSweepers = (app) => Promise.all([app.sweep(), app.sweep()]);
const errorsOf = (app) => app.logs.filter((line) => /"level":(?:50|"error")/u.test(line));

test('case 7: a worker dies after the gateway charges, two more start, and there is one charge', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan({ start_day: TODAY });
  app.control({ webhooks: 'lose' });
  const { providers } = app.ctx;
  async function chargeCard(...request) {
    await providers.gateway.chargeCard(...request);
    throw new Error('The worker died');
  }
  await runPlans(app.ctx);
  const gateway = { ...providers.gateway, chargeCard };
  await chargeUnattended({ ...app.ctx, providers: { ...providers, gateway } });
  expect(cardCharges(app)).toMatchObject([{ status: 'success' }]);
  expect(historyOf(await member.read(plan))).toEqual([`${TODAY} pending`]);

  for (let round = 0; round < 3; round += 1) {
    await twoSweepers(app);
    app.pass(MINUTE_MS);
  }
  expect(app.world.calls.filter((call) => call.includes('charge_authorization'))).toHaveLength(1);
  expect(historyOf(await member.read(plan))).toEqual([`${TODAY} success`]);
});

test('two sweepers at once remind, charge and retry each plan once', async ({ app, member }) => {
  await member.saveCard();
  for (let made = 0; made < 8; made += 1) await member.plan();
  for (const [day, savedCards] of [
    ['08', 'pay'],
    ['10', 'decline'],
    ['12', 'pay'],
  ]) {
    app.control({ savedCards });
    app.setTime(`2027-01-${day}T09:00Z`);
    await twoSweepers(app);
    await twoSweepers(app);
  }
  expect(cardCharges(app)).toHaveLength(16);
  expect(await app.count("gifts where plan_id is not null and status = 'success'")).toBe(8);
  expect(await member.notices('plan_upcoming')).toHaveLength(8);
  expect(await member.notices('plan_declined')).toHaveLength(8);
  expect(errorsOf(app)).toEqual([]);
});

test.for(['cancel', 'pause', 'skip'])(
  'a %s that races a charge either stops it or says that it is too late',
  async (what, { app, member }) => {
    await member.saveCard();
    for (let round = 0; round < 16; round += 1) {
      const plan = await member.plan({ start_day: TODAY });
      const before = cardCharges(app).length;
      if (round % 2 === 1) await runPlans(app.ctx);
      // Each pair of rounds gives the sweeper a longer start, so that the two meet at each step.
      async function stop() {
        for (let turn = 0; turn < (round >> 1) ** 2; turn += 1) await app.rows('select 1');
        return member.ask(plan, what, { day: TODAY });
      }
      const [{ status, body }] = await Promise.all([
        stop(),
        runPlans(app.ctx).then(() => chargeUnattended(app.ctx)),
      ]);
      app.pass(MINUTE_MS);
      await app.sweep();

      expect(status === 200 || body.code === 'too_late_to_skip', body.code).toBe(true);
      const late =
        status !== 200 || body.charge_in_progress || body.history[0]?.outcome === 'success';
      expect(cardCharges(app).length - before).toBe(late ? 1 : 0);
      const after = await member.read(plan);
      expect(after.history[0]?.outcome === 'success').toBe(late);
      expect(after.charge_in_progress).toBe(false);
    }
    expect(errorsOf(app)).toEqual([]);
  },
);

test('a completion and a change to its plan never deadlock', async ({ app, member }) => {
  const changes = [
    (plan) => member.ask(plan, 'cancel'),
    (plan) => member.ask(plan, 'pause'),
    (plan) => member.ask(plan, 'skip', { day: TODAY }),
    (plan) => member.edit(plan, { frequency: 'monthly' }),
  ];
  async function promptedGift(round) {
    const method = { ...BY_WALLET, phone: `024555${2000 + round}` };
    if (round % 8 < 4) return member.give({ method, recurring: { frequency: 'weekly' } });
    const plan = await member.plan({ method, start_day: TODAY });
    await runPlans(app.ctx);
    return ok(app.byLink((await member.read(plan)).history[0].gift, 'pay'));
  }
  for (let round = 0; round < 16; round += 1) {
    const state = await promptedGift(round);
    const plan = { _id: state.gift.recurring_id };
    app.pass(MINUTE_MS);
    const change = () => outcome(changes[round % 4](plan));
    const [, , ...answers] = await Promise.all([
      app.act(state, 'approve'),
      app.sweep(),
      change(),
      app.verify(state).then(change),
    ]);
    for (const answer of answers)
      expect(['ok', 'plan_not_started', 'too_late_to_skip']).toContain(answer);
  }
  app.pass(MINUTE_MS);
  await app.sweep();
  expect(await app.count("gifts where status = 'success'")).toBe(16);
  expect(await app.count("plans where status = 'starting'")).toBe(0);
  expect(await app.count("plans where status = 'cancelled'")).toBe(4);
  expect(errorsOf(app)).toEqual([]);
});

test('the database itself refuses a second gift for one plan and date', async ({ app, member }) => {
  const plan = await member.plan({ method: BY_WALLET, start_day: TODAY });
  await app.sweep();
  const second = await member.give({ giver_present: false });
  await expect(
    app.rows(`insert into plan_periods (plan_id, day, outcome, gift_id)
              values ('${plan._id}', '${TODAY}', 'gift', '${second._id}')`),
  ).rejects.toMatchObject({ cause: { code: '23505', table: 'plan_periods' } });
});
