import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok } from '#server/testing/test-accounts.ts';
import { backUp, LIST_FAILS } from '#server/testing/test-backups.ts';
import { cardCharges, historyOf, liveUntil, test } from '#server/testing/test-member.ts';

test('a recurring card is charged once for its date, and everything unattended waits for the gateway', async ({
  app,
  member,
  users,
}) => {
  await member.saveCard();
  const plan = await member.plan();
  await liveUntil(app, '2027-01-10T02:00Z');
  await app.give(app.gift({ giver_present: false }));
  const backup = await backUp(app);
  await liveUntil(app, '2027-01-10T12:00Z');
  expect(cardCharges(app)).toHaveLength(1);

  await backup.restore();
  app.control(LIST_FAILS);
  const texts = app.world.sms.length;
  await app.sweep();
  await app.sweep();
  expect(await app.count('plan_periods')).toBe(0);
  expect(app.world.sms).toHaveLength(texts);

  app.control({});
  app.pass(MINUTE_MS);
  await liveUntil(app, '2027-01-17T12:00Z');
  expect(historyOf(await member.read(plan))).toEqual(['2027-01-10 success', '2027-01-17 success']);
  expect(cardCharges(app)).toHaveLength(2);
  expect(await users.inbox(MEMBER_PHONE)).toContainEqual(expect.stringMatching(/had to restore/u));
});

test('a card whose date was skipped after the backup gets fresh notice, and can be skipped again', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan();
  await liveUntil(app, '2027-01-10T02:00Z');
  const backup = await backUp(app);
  await ok(member.ask(plan, 'skip', { day: '2027-01-10' }));
  await liveUntil(app, '2027-01-10T12:00Z');

  await backup.restore();
  await liveUntil(app, '2027-01-10T12:30Z');
  expect(await member.notices('plan_upcoming')).toHaveLength(2);
  await ok(member.ask(plan, 'skip', { day: '2027-01-10' }));
  await liveUntil(app, '2027-01-11T12:00Z');
  expect(cardCharges(app)).toEqual([]);
});

test('a date that may have been charged with no record that we can read is not charged again', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan();
  await liveUntil(app, '2027-01-10T02:00Z');
  const backup = await backUp(app);
  await liveUntil(app, '2027-01-10T12:00Z');
  Object.assign(cardCharges(app)[0], { metadata: '' });

  await backup.restore();
  await liveUntil(app, '2027-01-11T12:00Z');
  expect(historyOf(await member.read(plan))).toEqual(['2027-01-10 missed']);
  expect(await app.rows('select kind, amount_minor from payment_flags')).toEqual([
    { kind: 'unknown_reference', amount_minor: 5000 },
  ]);
});

test('a recurring card is not charged again though nothing says that rows were lost', async ({
  app,
  member,
}) => {
  await member.saveCard();
  const plan = await member.plan();
  await liveUntil(app, '2027-01-10T02:30Z');
  const backup = await backUp(app);
  await liveUntil(app, '2027-01-10T12:00Z');
  await backup.loseRows();
  await liveUntil(app, '2027-01-10T13:00Z');
  expect(cardCharges(app)).toHaveLength(1);
  expect(historyOf(await member.read(plan))).toEqual(['2027-01-10 success']);
});
