import { expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/durations.ts';
import { MEMBER_PHONE, ok } from '../../../testing/test-accounts.ts';
import { eventually } from '../../../testing/test-sockets.ts';
import { backUp } from '../../../testing/test-backups.ts';
import { man, test as base } from '../../../testing/test-events.ts';
import {
  BY_CHECKOUT,
  BY_WALLET,
  cardCharges,
  historyOf,
  liveUntil,
  memberOf,
} from '../../../testing/test-member.ts';
import { isRecovering } from '../../installation/recovering.ts';
import { beginReconciliation, recentRecovery } from './reconciliation-store.ts';

const test = base.extend({ member: ({ app, users }, use) => use(memberOf(app, users, 'member')) });

const GIFT_FACTS = `
  select g.id, g.reference, g.device_gift_id, g.church_id, g.account_id, g.status, g.gift_day::text,
    g.posted_day::text, g.covered_fee_minor, g.note, g.anonymous, g.member_number, g.plan_id, g.method,
    p.kind, p.name, p.phone, case p.kind when 'member' then p.id end as member,
    (select json_agg(l order by position)::text from gift_lines l where gift_id = g.id) as lines
  from gifts g join people p on p.id = g.person_id order by g.reference`;
const LIST_FAILS = { faults: [{ kind: 'error', path: '/transaction?', times: null }] };

async function paid(app, changes?) {
  const request = app.gift(changes);
  const state = await app.give(request);
  await app.act(state, 'approve');
  return { request, state };
}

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

const SIGNS_OF_LOSS = {
  'a phone sends a gift again': ({ app, first }) => app.give(first.request),
  'a phone tries again': ({ app, first }) => app.give({ ...first.request, attempt: 2 }),
  'a webhook comes': ({ app, open }) => app.act(open, 'approve'),
  'the server starts': ({ app }) => beginReconciliation(app.ctx),
  'an admin checks the ledger': ({ office }) => ok(office.as('admin').post('admin/ledger-checks')),
};
for (const [sign, show] of Object.entries(SIGNS_OF_LOSS)) {
  test(`rows that were lost with no word are all brought back when ${sign}`, async ({
    app,
    office,
  }) => {
    const backup = await backUp(app);
    const first = await paid(app);
    await paid(app);
    const open = await app.give(app.gift());
    await backup.loseRows();

    await show({ app, office, first, open });
    await app.sweep();
    await app.act(open, 'approve');
    expect(await app.count("gifts where status = 'success'")).toBe(3);
    expect(app.world.transactions).toHaveLength(3);
    expect(await isRecovering(app.ctx.db)).toBe(false);
  });
}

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

test('the nightly check takes in a payment that was never heard of, and flags what the gateway does not confirm', async ({
  app,
  office,
}) => {
  const [sound, altered, vanished] = [
    await office.paid(),
    await office.paid(),
    await office.paid(),
  ];
  const unheard = await app.give(app.gift());
  app.control({ webhooks: 'lose' });
  await app.act(unheard, 'approve');
  await app.rows('update attempts set next_check_at = null');
  Object.assign(app.world.transactions[1], { fees: 1 });
  Object.assign(app.world.transactions[2], { status: 'failed', paidAt: null });
  app.pass(MINUTE_MS);

  const admin = office.as('admin');
  await ok(admin.post('admin/ledger-checks'));
  await app.sweep();
  expect([await app.statusOf(sound), await app.statusOf(unheard)]).toEqual(['success', 'success']);
  expect((await admin.read('admin/dashboard/attention')).ledger_check.broken).toEqual([
    { rule: 'The gateway confirms every payment in the books', count: 2 },
  ]);
  const flags = await admin.list('admin/flagged-payments');
  expect(flags.map(({ reference }) => reference).toSorted()).toEqual(
    [altered, vanished].map(({ reference }) => `${reference}-1`).toSorted(),
  );
  for (const { _id } of flags)
    await ok(admin.post(`admin/flagged-payments/${_id}/settle`, { note: 'Asked Paystack' }));
});

test('a gateway that will not give its list is reported, and holds up no other rule', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  app.control(LIST_FAILS);
  await ok(admin.post('admin/ledger-checks'));
  for (let minute = 0; minute < 20; minute += 1) {
    await app.sweep();
    app.pass(MINUTE_MS);
  }
  expect((await admin.read('admin/dashboard/attention')).ledger_check.broken).toEqual([
    { rule: "The gateway's list of transactions can be read", count: 1 },
  ]);
  app.control({});
  await app.sweep();
});
