import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok } from '#server/testing/test-accounts.ts';
import {
  BY_CHECKOUT,
  BY_SAVED_CARD,
  BY_WALLET,
  cardCharges,
  chargeDays,
  historyOf,
  liveUntil,
  MASTERCARD,
  payOnPage,
  test,
} from '#server/testing/test-member.ts';

/** A plan whose charge of 10 January has been declined once. */
async function declinedPlan(app, member, changes?) {
  await member.saveCard();
  const plan = await member.plan(changes);
  app.control({ savedCards: 'decline' });
  await liveUntil(app, '2027-01-11T00:00Z');
  return member.read(plan);
}

test('a decline is retried twice, then the plan pauses until it is mended and resumed', async ({
  app,
  users,
  member,
}) => {
  const plan = await declinedPlan(app, member);
  expect(plan.history).toMatchObject([{ outcome: 'failed', retry_at: '2027-01-12T09:00:00.000Z' }]);
  await ok(member.edit(plan, { lines: app.lines({ Tithe: 2000 }) }));
  await liveUntil(app, '2027-01-26T00:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-10', '2027-01-12', '2027-01-14']);
  expect(await member.read(plan)).toMatchObject({ status: 'paused', problem: 'declined' });
  // The retries are of the gift as it was made, whatever the plan has become.
  expect((await member.notices('plan_declined')).map(({ values }) => values)).toMatchObject([
    { date: '14-01-2027', plain_amount: 'GHS 50.00' },
    { date: '12-01-2027', plain_amount: 'GHS 50.00' },
  ]);
  expect((await users.inbox(MEMBER_PHONE)).at(-1)).toMatch(
    new RegExp(`is paused.*/recurring-offering/${plan._id}$`, 'u'),
  );

  app.control({});
  const card = await member.saveCard(MASTERCARD);
  await ok(member.edit(plan, { method: { ...BY_SAVED_CARD, card_id: card._id } }));
  const resumed = await ok(member.ask(plan, 'resume'));
  expect([resumed.status, resumed.problem]).toEqual(['active', undefined]);
  await liveUntil(app, '2027-02-01T00:00Z');
  expect(cardCharges(app).slice(3)).toMatchObject([
    { cardNumber: MASTERCARD, amount: 2000, paidAt: '2027-01-31T09:00:00.000Z' },
  ]);
});

const STOPS = {
  'paying it another way': async ({ app, plan }) => {
    const { gift } = plan.history[0];
    await app.act(await ok(app.byLink(gift, 'pay', { attempt: 2, method: BY_WALLET })), 'approve');
  },
  'skipping its date': ({ member, plan }) => ok(member.ask(plan, 'skip', { day: '2027-01-10' })),
  'pausing and resuming': async ({ member, plan }) => {
    await ok(member.ask(plan, 'pause'));
    await ok(member.ask(plan, 'resume'));
  },
  'removing the card, and resuming on another': async ({ member, plan }) => {
    await ok(member.send('DELETE', `member/payment-methods/${plan.method.card_id}`));
    await member.saveCard(MASTERCARD);
    await ok(member.edit(plan, { method: BY_SAVED_CARD }));
    await ok(member.ask(plan, 'resume'));
  },
};

test.for(Object.keys(STOPS))('a decline is not retried after %s', async (how, { app, member }) => {
  const plan = await declinedPlan(app, member);
  app.control({});
  await STOPS[how]({ app, member, plan });
  expect((await member.read(plan)).history[0].retry_at).toBeUndefined();
  await liveUntil(app, '2027-01-18T00:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-10', '2027-01-17']);
});

test("the last date's decline is retried after the plan's end, until it is cancelled", async ({
  app,
  member,
}) => {
  const plan = await declinedPlan(app, member, { end_day: '2027-01-10' });
  expect(plan.status).toBe('ended');
  await liveUntil(app, '2027-01-13T00:00Z');
  await ok(member.ask(plan, 'cancel'));
  await liveUntil(app, '2027-01-20T00:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-10', '2027-01-12']);
});

test("a bank's challenge goes to the member, is never retried, and counts once it is met", async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan();
  app.control({ savedCards: 'challenge' });
  await liveUntil(app, '2027-01-10T09:01Z');
  const [{ link }] = await member.notices('card_challenge');
  const state = await app.verify({ reference: link.split('/').at(-1) });
  expect(state.authorization_url).toContain('/checkout/');

  await liveUntil(app, '2027-01-11T00:00Z');
  await liveUntil(app, '2027-01-14T12:00Z');
  expect(app.world.calls.filter((call) => call.includes('charge_authorization'))).toHaveLength(1);
  await payOnPage(app, state);
  const after = await member.read(plan);
  expect([after.status, ...historyOf(after)]).toEqual(['active', '2027-01-10 success']);
});

test('a charge that was lost on its way is not sent again once the plan is cancelled', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan({ start_day: '2027-01-03' });
  app.control({ faults: [{ kind: 'drop_request', path: 'charge_authorization' }] });
  await app.sweep();
  expect((await ok(member.ask(plan, 'cancel'))).charge_in_progress).toBe(true);
  for (let round = 0; round < 3; round += 1) {
    app.pass(MINUTE_MS);
    await app.sweep();
  }
  expect(cardCharges(app)).toEqual([]);
  expect(historyOf(await member.read(plan))).toEqual(['2027-01-03 cancelled']);
});

test('a gift begins its plan once, when it is paid, keeping its card and giving no more that day', async ({
  app,
  member,
}) => {
  const request = app.gift({ method: BY_CHECKOUT, recurring: { frequency: 'weekly' } });
  const state = await ok(member.post('give/initialize', request));
  await ok(member.post('give/initialize', request));
  const plan = { _id: state.gift.recurring_id };
  expect(await member.read(plan)).toMatchObject({
    status: 'starting',
    first_gift: state.reference,
  });

  await payOnPage(app, state);
  await liveUntil(app, '2027-01-11T00:00Z');
  expect(await app.count('plans')).toBe(1);
  expect(chargeDays(app)).toEqual(['2027-01-10']);
  expect(historyOf(await member.read(plan))).toEqual(['2027-01-03 success', '2027-01-10 success']);
});

test("a first gift that a link's payer pays by card leaves the plan paused, with no card", async ({
  app,
  member,
}) => {
  const recurring = { frequency: 'weekly' };
  const { reference, gift } = await member.give({
    method: BY_CHECKOUT,
    recurring,
    giver_present: false,
  });
  await payOnPage(app, await ok(app.byLink({ reference }, 'pay')));
  expect(await member.read({ _id: gift.recurring_id })).toMatchObject({
    status: 'paused',
    problem: 'card_not_kept',
  });
  expect(await member.methods()).toEqual([]);
});

test('a member hears of a first gift that was declined in their absence, and its plan never starts', async ({
  app,
  member,
}) => {
  await member.saveCard();
  app.control({ savedCards: 'decline' });
  const { reference, gift } = await member.give({
    method: BY_SAVED_CARD,
    recurring: { frequency: 'weekly' },
    giver_present: false,
  });
  await app.sweep();
  app.setTime('2027-01-11T00:00Z');
  await app.sweep();

  expect(await member.notices('gift_failed')).toMatchObject([{ link: `/give/${reference}` }]);
  expect(await member.read({ _id: gift.recurring_id })).toMatchObject({
    status: 'cancelled',
    problem: 'first_gift_unpaid',
  });
  expect(chargeDays(app)).toEqual(['2027-01-03']);
});
