import { expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { backUp, LIST_FAILS, paid } from '#server/testing/test-backups.ts';
import { man, test as base } from '#server/testing/test-events.ts';
import { BY_CHECKOUT, BY_WALLET, memberOf } from '#server/testing/test-member.ts';
import { eventually } from '#server/testing/test-sockets.ts';
import { recentRecovery } from './reconciliation-store.ts';

const test = base.extend({ member: ({ app, users }, use) => use(memberOf(app, users, 'member')) });

const GIFT_FACTS = `
  select g.id, g.reference, g.device_gift_id, g.church_id, g.account_id, g.status, g.gift_day::text,
    g.posted_day::text, g.covered_fee_minor, g.note, g.anonymous, g.member_number, g.plan_id, g.method,
    p.kind, p.name, p.phone, case p.kind when 'member' then p.id end as member,
    (select json_agg(l order by position)::text from gift_lines l where gift_id = g.id) as lines
  from gifts g join people p on p.id = g.person_id order by g.reference`;

test('a restore brings back each gift as it was, on its own day, and sends no receipt twice', async ({
  app,
  member,
  users,
}) => {
  await member.saveCard();
  const backup = await backUp(app);
  await paid(app, {
    lines: app.lines({ Tithe: 7000, Missions: 3000 }),
    cover_fee: true,
    note: 'For the roof',
    giver: { name: 'Abena Ɔsɛe' },
  });
  await paid(app, { anonymous: true, giver: { name: 'Nobody' } });
  await paid(app, { giver: { member_number: '101' } });
  await member.give({ method: { kind: 'saved_card' } });
  await app.act(await member.give({ method: BY_WALLET }), 'approve');
  await app.act(await app.give(app.gift()), 'decline');
  app.pass(MINUTE_MS);
  await app.sweep();
  const before = { gifts: await app.rows(GIFT_FACTS), balances: await app.balances() };
  const [charges, texts] = [app.world.transactions.length, app.world.sms.length];

  app.pass(DAY_MS);
  await backup.restore();
  expect(await app.count('gifts')).toBe(1);
  await app.sweep();
  await app.sweep();

  expect({ gifts: await app.rows(GIFT_FACTS), balances: await app.balances() }).toEqual(before);
  expect(app.world.transactions).toHaveLength(charges);
  expect(app.world.sms.slice(texts)).toEqual([]);
  expect(await app.count('payment_flags')).toBe(0);
  expect(await recentRecovery(app.ctx)).toMatchObject({
    ended_at: expect.any(String),
    recovered_count: 5,
  });
  expect((await users.inbox('admin@example.org')).at(-1)).toMatch(/back in the books/u);
});

test('the gateway is given nothing that it can read about a giver', async ({ app }) => {
  const { request } = await paid(app, { note: 'For the roof', giver: { name: 'Abena' } });
  const { offertory } = app.world.transactions[0].metadata;
  const kept = offertory + Buffer.from(offertory, 'base64url').toString('latin1');
  for (const secret of ['For the roof', 'Abena', request.gift_id])
    expect(kept).not.toContain(secret);
});

test('a phone that sends its gift again before the recovery has ended is not charged again', async ({
  app,
}) => {
  const backup = await backUp(app);
  const once = await paid(app);
  // Its first attempt never reached the gateway, so no reference of that one is taken.
  const request = app.gift();
  app.control({ faults: [{ kind: 'rate_limit', path: '/charge' }] });
  await app.give(request);
  app.pass(MINUTE_MS);
  await app.act(await app.give({ ...request, attempt: 2 }), 'approve');

  await backup.restore();
  app.control(LIST_FAILS);
  await app.sweep();
  expect(await app.give(once.request)).toMatchObject({ _id: once.state._id, status: 'success' });
  expect(await app.give(request)).toMatchObject({ status: 'success', attempt: 2 });
  expect(app.world.transactions).toHaveLength(2);

  // One who is there can give. One who is not waits, since the gift may have been dialled.
  expect(await app.give(app.gift())).toMatchObject({ status: 'pending' });
  expect((await app.post('give/initialize', app.gift({ giver_present: false }))).status).toBe(503);
});

test('cancelling a gift that was paid and lost says that it is paid', async ({ app }) => {
  const backup = await backUp(app);
  const { request, state } = await paid(app);
  await backup.restore();
  expect((await app.get(`give/verify?reference=${state.reference}`)).status).toBe(503);
  expect(await ok(app.post('give/cancel', { gift_id: request.gift_id }))).toMatchObject({
    status: 'success',
  });
});

test('refunds and disputes come back, and none is made twice', async ({ app, office }) => {
  const [early, disputed] = [await office.paid(), await office.paid()];
  app.control({ faults: [{ kind: 'rate_limit', path: '/refund' }] });
  await ok(office.refund('grace', early, 500));
  const backup = await backUp(app);
  app.pass(MINUTE_MS);
  await app.sweep();
  const late = await office.paid();
  const refund_id = await office.refunded('grace', late, 1000);
  await app.act(disputed, 'dispute');
  await office.moveLatest('disputes', 'lose');
  const balances = await app.balances();

  await backup.restore();
  await app.sweep();
  app.pass(HOUR_MS);
  await app.sweep();
  expect(await ok(office.refund('grace', late, 1000, { refund_id }))).toMatchObject({
    status: 'processed',
  });
  expect(app.world.refunds.map(({ amount }) => amount)).toEqual([500, 1000, 5000]);
  expect(await app.balances()).toEqual(balances);
});

test('of two payments for a gift, the one that was paid back is the second again', async ({
  app,
}) => {
  const backup = await backUp(app);
  const request = app.gift({ method: BY_CHECKOUT });
  const first = await app.give(request);
  const second = await app.give({ ...request, attempt: 2, method: BY_WALLET });
  app.control({ webhooks: 'lose' });
  await app.act(first, 'approve');
  app.control({});
  app.pass(MINUTE_MS);
  await app.act(second, 'approve');
  await app.sweep();
  await eventually(async () =>
    expect(await app.count("refunds where status = 'processed'")).toBe(1),
  );
  const balances = await app.balances();

  await backup.restore();
  await app.sweep();
  app.pass(HOUR_MS);
  await app.sweep();
  expect(app.world.refunds).toHaveLength(1);
  expect(await app.balances()).toEqual(balances);
  expect(await app.statusOf(first)).toBe('success');
});

test("a gift whose type and giver were lost too is a guest's, under that type", async ({
  app,
  office,
}) => {
  const backup = await backUp(app);
  const type = await ok(office.as('admin').post('admin/offering-types', { names: { en: 'Roof' } }));
  await paid(app, { lines: [{ offering_type_id: type._id, amount_minor: 900 }] });
  await backup.restore();
  await app.sweep();
  expect(await app.balances()).toMatchObject({ 'giving Roof': -900 });
});

test('a booking comes back with its places and the same tickets', async ({ app, planner }) => {
  const event = await planner.publish();
  const backup = await backUp(app);
  const booking = await event.paid('member', man('Kofi'), man('Yaw'));
  await backup.restore();
  await app.sweep();
  expect(await event.read('member', booking)).toEqual(booking);
});
