import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import {
  BY_SAVED_CARD,
  BY_WALLET,
  cardCharges,
  chargeDays,
  historyOf,
  liveUntil,
  PLANS,
  test,
} from '#server/testing/test-member.ts';

test('skip, unskip, edit, pause, resume and cancel each take effect once, however often sent', async ({
  app,
  member,
}) => {
  async function twice(send) {
    const [first, second] = [await ok(send()), await ok(send())];
    expect({ ...second, revision: 0 }).toEqual({ ...first, revision: 0 });
    return second;
  }
  await member.saveCard();
  const request = member.planRequest();
  const plan = await twice(() => member.post(PLANS, request));
  const ask = (what, body?) => twice(() => member.ask(plan, what, body));

  await ask('skip', { day: '2027-01-10' });
  expect(await ok(member.ask(plan, 'skip'))).toMatchObject({
    skipped_days: ['2027-01-10', '2027-01-17'],
    next_day: '2027-01-24',
  });
  await liveUntil(app, '2027-01-16T12:00Z');
  expect(await member.notices('plan_upcoming')).toEqual([]);
  expect(await outcome(member.ask(plan, 'unskip', { day: '2027-01-10' }))).toBe('too_late_to_skip');
  expect((await ask('unskip', { day: '2027-01-17' })).next_day).toBe('2027-01-17');
  await twice(() => member.edit(plan, { lines: app.lines({ Tithe: 1000, Missions: 500 }) }));
  await liveUntil(app, '2027-01-17T10:00Z');
  expect(await member.notices('plan_upcoming')).toHaveLength(1);
  expect(await outcome(member.ask(plan, 'skip', { day: '2027-01-17' }))).toBe('too_late_to_skip');

  expect((await ask('pause')).next_day).toBeNull();
  await liveUntil(app, '2027-01-31T10:00Z');
  expect((await ask('resume')).next_day).toBe('2027-02-07');
  await twice(() => member.edit(plan, { frequency: 'monthly' }));
  await liveUntil(app, '2027-03-06T00:00Z');
  await ask('cancel');
  expect((await ok(member.post(PLANS, request))).status).toBe('cancelled');
  expect(await outcome(member.ask(plan, 'resume'))).toBe('plan_closed');
  await liveUntil(app, '2027-06-01T00:00Z');

  expect(cardCharges(app).map(({ amount }) => amount)).toEqual([1500, 1500]);
  expect(historyOf(await member.read(plan))).toEqual([
    '2027-01-10 skipped',
    '2027-01-17 success',
    '2027-02-07 success',
  ]);
});

test('a new frequency keeps the skipped dates that it still falls on', async ({ app, member }) => {
  await member.saveCard();
  const plan = await member.plan();
  for (const day of ['2027-01-10', '2027-01-17']) await ok(member.ask(plan, 'skip', { day }));
  expect(await ok(member.edit(plan, { frequency: 'fortnightly' }))).toMatchObject({
    skipped_days: ['2027-01-10'],
    next_day: '2027-01-24',
  });
  await liveUntil(app, '2027-01-25T00:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-24']);
});

test('no change of time, start or frequency charges a day again, and an early end ends the plan', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan({ start_day: '2027-01-03' });
  await app.sweep();
  await ok(member.ask(plan, 'pause'));
  await ok(member.edit(plan, { time: '12:00' }));
  await ok(member.ask(plan, 'resume'));
  await liveUntil(app, '2027-01-03T14:00Z');
  await ok(member.edit(plan, { frequency: 'monthly', start_day: '2027-01-03', time: '18:00' }));
  await liveUntil(app, '2027-01-04T00:00Z');
  expect((await member.read(plan)).next_day).toBe('2027-02-03');

  expect((await ok(member.edit(plan, { end_day: '2027-02-02' }))).status).toBe('ended');
  await liveUntil(app, '2027-03-04T00:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-03']);
});

test("bad dates, an expired card, and another member's card or plan are refused and change nothing", async ({
  app,
  member,
  other,
}) => {
  app.setTime('2030-12-01T12:00Z');
  await member.saveCard();
  const theirCard = { ...BY_SAVED_CARD, card_id: (await other.saveCard())._id };
  const request = member.planRequest({ start_day: '2030-12-08' });
  const plan = await ok(member.post(PLANS, request));
  const everything = () =>
    Promise.all(
      ['plans', 'plan_lines', 'plan_periods', 'gifts', 'saved_methods'].map((table) =>
        app.rows(`select t::text from ${table} t order by 1`),
      ),
    );
  const before = await everything();

  for (const [code, changes] of [
    ['start_in_past', { start_day: '2030-11-30' }],
    ['start_too_far', { start_day: '2033-01-01' }],
    ['end_before_start', { end_day: '2030-12-07' }],
    ['invalid_request', { start_day: '2031-02-30' }],
    ['card_expired', { start_day: '2031-01-01', method: BY_SAVED_CARD }],
    ['card_not_found', { method: theirCard }],
    ['invalid_phone', { method: { ...BY_WALLET, phone: '12' } }],
    ['amount_too_small', { lines: app.lines({ Tithe: 1 }) }],
  ]) {
    const made = member.post(PLANS, member.planRequest({ start_day: '2030-12-08', ...changes }));
    expect([await outcome(made), await outcome(member.edit(plan, changes))]).toEqual([code, code]);
  }
  const give = (changes) => outcome(member.post('give/initialize', app.gift(changes)));
  const weekly = (dates) => ({ recurring: { frequency: 'weekly', ...dates } });
  expect(await give(weekly({ start_day: '2030-11-30' }))).toBe('start_in_past');
  expect(await give(weekly({ end_day: '2030-11-30' }))).toBe('end_before_start');
  expect(await give({ method: theirCard })).toBe('card_not_found');
  expect(await outcome(member.ask(plan, 'skip', { day: '2030-12-09' }))).toBe('not_a_due_day');
  expect(await outcome(member.post(PLANS, { ...request, time: '10:00' }))).toBe('plan_conflict');

  expect(await outcome(other.post(PLANS, request))).toBe('plan_conflict');
  expect(await outcome(other.get(`${PLANS}/${plan._id}`))).toBe('plan_not_found');
  expect(await outcome(other.edit(plan, { note: 'Mine' }))).toBe('plan_not_found');
  for (const what of ['cancel', 'pause', 'resume', 'skip', 'unskip'])
    expect(await outcome(other.ask(plan, what, { day: '2030-12-08' }))).toBe('plan_not_found');
  expect((await ok(other.get(PLANS))).data).toEqual([]);
  const removing = member.send('DELETE', `member/payment-methods/${theirCard.card_id}`);
  expect(await outcome(removing)).toBe('card_not_found');

  app.setTime('2031-01-01T00:00Z');
  expect(await member.methods()).toMatchObject([{ expired: true }]);
  expect(await give({ method: BY_SAVED_CARD })).toBe('card_expired');
  expect(await everything()).toEqual(before);
});
