import { expect } from 'vitest';
import { HOUR_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { PUBLIC_URL } from '#server/testing/test-app.ts';
import {
  BY_WALLET,
  cardCharges,
  chargeDays,
  historyOf,
  liveUntil,
  test,
} from '#server/testing/test-member.ts';

test('a card is charged at its time, two days after one reminder, until the end date', async ({
  app,
  users,
  member,
}) => {
  await member.saveCard();
  const lines = app.lines({ Missions: 7000, Offering: 3000 });
  const plan = await member.plan({ lines, cover_fee: true, end_day: '2027-01-17' });
  const reminders = async () =>
    (await users.inbox(MEMBER_PHONE)).filter((text) => text.includes('will be charged'));

  await liveUntil(app, '2027-01-08T08:59Z');
  expect(await reminders()).toEqual([]);
  await liveUntil(app, '2027-01-10T08:59Z');
  expect(await reminders()).toEqual([expect.stringMatching(/On 10-01-2027 .* GHS 101\.99 /u)]);
  expect(cardCharges(app)).toEqual([]);

  await liveUntil(app, '2027-02-10T00:00Z');
  expect(cardCharges(app).map(({ createdAt, amount }) => [createdAt, amount])).toEqual([
    ['2027-01-10T09:00:00.000Z', plan.total_minor],
    ['2027-01-17T09:00:00.000Z', plan.total_minor],
  ]);
  expect(await reminders()).toHaveLength(2);
  expect(await member.read(plan)).toMatchObject({ status: 'ended', next_day: null });
  expect(await app.balances()).toMatchObject({
    'giving Missions': -14_000,
    'giving Offering': -6000,
  });
  expect((await ok(member.get(`member/transactions?recurring_id=${plan._id}`))).total).toBe(2);
});

test('case 8: monthly from 31 January keeps to the ends of months, though February is retried in March', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan({ frequency: 'monthly', start_day: '2027-01-31' });
  await liveUntil(app, '2027-02-27T00:00Z');
  app.control({ savedCards: 'no_funds' });
  await liveUntil(app, '2027-03-01T00:00Z');
  app.control({});
  await liveUntil(app, '2028-03-01T00:00Z');

  const dates = '01-31 02-28 03-31 04-30 05-31 06-30 07-31 08-31 09-30 10-31 11-30 12-31';
  const days = [...dates.split(' ').map((date) => `2027-${date}`), '2028-01-31', '2028-02-29'];
  expect(historyOf(await member.read(plan))).toEqual(days.map((day) => `${day} success`));
  expect(chargeDays(app)).toEqual(days.toSpliced(2, 0, '2027-03-02'));
  const query = `recurring_id=${plan._id}&from=2027-01-01&to=2027-12-31&status=success`;
  expect((await ok(member.get(`member/transactions?${query}`))).total).toBe(12);
});

test.for([
  ['2026-03-29', 'never comes'],
  ['2026-10-25', 'comes twice'],
])('case 9: Berlin is charged once on %s, when 02:30 %s', async ([day], { app, member }) => {
  const midnight = Date.parse(day);
  app.setTime(midnight - 72 * HOUR_MS);
  await member.saveCard();
  const berlin = (await app.get('church/verify/BERLIN')).body;
  const plan = await member.plan({ church_id: berlin._id, start_day: day, time: '02:30' });
  await liveUntil(app, new Date(midnight).toISOString());
  expect(cardCharges(app)).toEqual([]);

  for (const hours of [0.5, 1, 1.5, 2.5, 24]) {
    app.setTime(midnight + hours * HOUR_MS);
    await app.sweep();
  }
  expect(chargeDays(app)).toEqual([day]);
  expect(historyOf(await member.read(plan))).toEqual([`${day} success`]);
});

test('case 10: three weeks of outage make one charge, after notice, and the missed dates are shown', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan();
  app.setTime('2027-01-25T12:00Z');
  await liveUntil(app, '2027-01-25T12:59Z');
  expect(cardCharges(app)).toEqual([]);
  expect(await member.notices('plan_upcoming')).toMatchObject([{ values: { date: '25-01-2027' } }]);

  await liveUntil(app, '2027-01-28T00:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-25']);
  const after = await member.read(plan);
  expect(historyOf(after)).toEqual([
    '2027-01-10 missed',
    '2027-01-17 missed',
    '2027-01-24 success',
  ]);
  expect(after.next_day).toBe('2027-01-31');
  expect(await member.notices('plan_missed')).toHaveLength(1);
});

test('a card that expires between its date and a late charge pauses the plan', async ({
  app,
  member,
}) => {
  app.setTime('2030-12-20T12:00Z');
  await member.saveCard();
  const plan = await member.plan({ start_day: '2030-12-31' });
  await liveUntil(app, '2030-12-30T00:00Z');
  app.setTime('2031-01-01T06:00Z');
  await app.sweep();

  const after = await member.read(plan);
  expect(after).toMatchObject({ status: 'paused', problem: 'card_expired' });
  expect(historyOf(after)).toEqual(['2030-12-31 missed']);
  expect(await outcome(member.ask(plan, 'resume'))).toBe('card_expired');
  expect(cardCharges(app)).toEqual([]);
});

test('a wallet gets one SMS whose link pays with no sign-in, and pausing stops an unpaid date', async ({
  app,
  users,
  member,
}) => {
  const plan = await member.plan({ method: BY_WALLET });
  const links = async () =>
    (await users.inbox(MEMBER_PHONE))
      .filter((text) => /ready to approve|not paid yet/u.test(text))
      .map((text) => text.split(`${PUBLIC_URL}/`)[1]);
  function payBy(link) {
    const [path, secret] = link.split('#');
    return ok(app.post(`${path}/pay`, { secret }));
  }
  await liveUntil(app, '2027-01-11T00:00Z');
  expect(await links()).toHaveLength(1);
  expect(app.world.transactions).toEqual([]);

  const state = await payBy((await links())[0]);
  expect(state).toMatchObject({ next_step: 'approve_prompt', total_minor: 5000 });
  await app.act(state, 'approve');

  await liveUntil(app, '2027-01-17T10:00Z');
  const paused = await ok(member.ask(plan, 'pause'));
  expect(historyOf(paused)).toEqual(['2027-01-10 success', '2027-01-17 cancelled']);
  expect((await payBy((await links())[1])).status).toBe('cancelled');
  expect(app.world.transactions).toHaveLength(1);
});
