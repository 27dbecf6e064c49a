import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { BY_SAVED_CARD, liveUntil, test } from '#server/testing/test-member.ts';

const ARREARS = ['2026-11', '2026-12'];

test('the give form is told which offering types are tithes', async ({ app }) => {
  const { offering_types: types } = await ok(app.get('church/verify/GRACE'));
  expect(types.filter((type) => type.is_tithe).map((type) => type.name)).toEqual(['Tithe']);
});

test("the months are part of a gift's terms, but their order is not", async ({ app }) => {
  const request = app.gift({ tithe_months: ARREARS.toReversed() });
  const { reference, gift } = await app.give(request);
  expect(gift.tithe_months).toEqual(ARREARS);
  expect(await app.give({ ...request, tithe_months: ARREARS })).toMatchObject({ reference });

  for (const months of [undefined, ['2026-12']]) {
    const { body } = await app.post('give/initialize', { ...request, tithe_months: months });
    expect(body.code).toBe('gift_conflict');
  }
  expect(app.world.transactions).toHaveLength(1);
});

test("a member's download of her data has the months", async ({ member }) => {
  await member.give({ tithe_months: ARREARS });
  expect(JSON.stringify(await ok(member.get('auth/account/export')))).toContain(ARREARS[0]);
});

test('an empty list of months is the same gift as none', async ({ app }) => {
  const request = app.gift();
  const { reference } = await app.give(request);
  expect(await app.give({ ...request, tithe_months: [] })).toMatchObject({ reference });
});

test('a gift with no tithe in it is taken, and keeps no months', async ({ app }) => {
  const lines = app.lines({ Missions: 5000 });
  const { status, gift } = await app.give(app.gift({ lines, tithe_months: ARREARS }));
  expect([status, gift.tithe_months]).toEqual(['pending', undefined]);
});

test('a month that is malformed, repeated or years away is refused', async ({ app }) => {
  for (const [months, code] of [
    [['2026-13'], 'invalid_request'],
    [['2026-11', '2026-11'], 'invalid_request'],
    [['2016-11'], 'month_out_of_range'],
  ]) {
    const { body } = await app.post('give/initialize', app.gift({ tithe_months: months }));
    expect(body.code).toBe(code);
  }
  expect(await app.count('gifts')).toBe(0);
});

test("a recurring tithe's later gifts are for their own months", async ({ app, member }) => {
  await member.saveCard();
  const recurring = { frequency: 'weekly' };
  const { gift } = await member.give({ method: BY_SAVED_CARD, recurring, tithe_months: ARREARS });
  await liveUntil(app, '2027-01-11T00:00Z');

  const { data } = await ok(member.get(`member/transactions?recurring_id=${gift.recurring_id}`));
  expect(data.map((row) => row.tithe_months)).toEqual([undefined, ARREARS]);
});
