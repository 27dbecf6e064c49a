import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { setHistory } from '#sandbox/paystack/history.ts';
import { pastGateway, readPastPayments } from '#server/demo/past-gateway.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { GIFTS, refusal, test } from '#server/testing/test-church.ts';

const detailOf = (office, { _id }) => office.as('grace').read(`${GIFTS}/${_id}`);
const statesOf = async (office, gift) =>
  (await detailOf(office, gift)).refunds.map(({ status, failure }) => failure ?? status);

async function later(app, ms) {
  app.pass(ms);
  await app.sweep();
}

test('refunds are split over the lines and then the covered fee, never pass what is left, and leave the fee with the church', async ({
  app,
  office,
}) => {
  const lines = app.lines({ Tithe: 7000, Missions: 3000 });
  const gift = await office.paid({ lines, cover_fee: true });
  const refund_id = await office.refunded('grace', gift, 1001);
  expect(await detailOf(office, gift)).toMatchObject({
    status: 'success',
    lines: [{ refunded_minor: 701 }, { refunded_minor: 300 }],
    refundable_minor: 9198,
    refunds: [{ requested_by: 'Comfort Adjei', reason: 'A mistake', owed_minor: 1001 }],
  });

  const again = await ok(office.refund('grace', gift, 1001, { refund_id }));
  expect([again.status, app.world.refunds.length]).toEqual(['processed', 1]);
  const unpaid = await app.give(app.gift());
  await office.hire('grace', 'viewer');
  for (const [asking, expected] of [
    [office.refund('grace', gift, 5, { refund_id }), 'refund_conflict refund_id'],
    [office.refund('grace', gift, 9199), 'refund_too_large amount_minor'],
    [office.refund('grace', gift, 0), 'invalid_request amount_minor'],
    [office.refund('grace', gift, 5, { reason: ' ' }), 'invalid_request reason'],
    [office.refund('grace', unpaid, 5), 'not_refundable'],
    [office.refund('viewer', gift, 5), 'forbidden'],
  ])
    expect(await refusal(asking)).toBe(expected);
  const shouted = office.refund('grace', { _id: gift._id.toUpperCase() }, 1001, {
    refund_id: refund_id.toUpperCase(),
  });
  expect((await ok(shouted))._id).toBe(refund_id);

  await office.refunded('admin', gift, 9198);
  expect(await detailOf(office, gift)).toMatchObject({ status: 'refunded', can_refund: false });
  expect(await app.balances()).toMatchObject({
    'giving Tithe': 0,
    'giving Missions': 0,
    covered_fees: 0,
    gateway_balance: -199,
  });
});

test('a member is told of each refund once, with its own amount, when the money has gone back', async ({
  app,
  office,
}) => {
  const gift = await office.paid({}, 'member');
  const told = () => office.as('member').notices('gift_refunded');
  const refund_id = await office.refunded('grace', gift, 1250);
  await ok(office.refund('grace', gift, 1250, { refund_id }));
  app.control({ webhooks: 'lose', refunds: 'needs-attention' });
  await ok(office.refund('grace', gift, 500));
  await later(app, HOUR_MS);
  expect(await told()).toMatchObject([
    { values: { plain_amount: 'GHS 12.50' }, link: `/give/${gift.reference}` },
  ]);
});

test('a refund whose reply is lost, or that met a busy gateway, is made once, with no webhook', async ({
  app,
  office,
}) => {
  for (const kind of ['drop_reply', 'error_after', 'rate_limit']) {
    const gift = await office.paid();
    const before = app.world.refunds.length;
    // The second fault hits the look-up that follows a lost reply.
    app.control({ webhooks: 'lose', faults: [{ kind, path: '/refund', times: 2 }] });
    const refund_id = randomUUID();
    const ask = async () => (await ok(office.refund('grace', gift, 2000, { refund_id }))).status;
    expect([await ask(), await ask()], kind).toEqual(['pending', 'pending']);
    for (let sweeps = 0; sweeps < 3; sweeps += 1) await later(app, 2 * MINUTE_MS);

    expect(await ask(), kind).toBe('processed');
    expect(app.world.refunds.slice(before)).toMatchObject([{ merchantNote: refund_id }]);
    app.control({});
  }
});

test('a refund holds its amount until it ends, and one that fails gives it back and tells the church', async ({
  app,
  office,
}) => {
  const gift = await office.paid();
  app.control({ webhooks: 'lose', refunds: 'needs-attention' });
  await ok(office.refund('grace', gift, 5000));
  await later(app, MINUTE_MS);
  expect(await statesOf(office, gift)).toEqual(['needs_attention']);
  expect(await outcome(office.refund('grace', gift, 1))).toBe('refund_too_large');
  expect(await office.as('grace').list(`${GIFTS}?refund=open`)).toHaveLength(1);
  await office.moveLatest('refunds', 'failed');
  await later(app, MINUTE_MS);

  app.control({ faults: [{ kind: 'rate_limit', path: '/refund', times: null }] });
  await ok(office.refund('grace', gift, 5000));
  await later(app, DAY_MS);

  app.control({ webhooks: 'lose' });
  await app.act(gift, 'refund', { amount: 1000 });
  await ok(office.refund('grace', gift, 5000));
  expect((await statesOf(office, gift)).slice(0, 3).toSorted()).toEqual([
    'gateway_failed',
    'gateway_refused',
    'gateway_unavailable',
  ]);
  expect(await office.as('grace').notices('refund_failed')).toHaveLength(3);
});

test('an open dispute shows its deadline and blocks refunds, and winning it costs nothing', async ({
  app,
  office,
}) => {
  const grace = office.as('grace');
  const gift = await office.paid();
  await app.act(gift, 'dispute');
  expect(await grace.list('church/disputes')).toMatchObject([
    { gift_id: gift._id, status: 'open', amount_minor: 5000, due_at: '2027-01-05T09:41:00.000Z' },
  ]);
  expect((await office.as('hq').read('church/dashboard/stats')).open_disputes).toBe(1);
  expect(await grace.notices('dispute_opened')).toHaveLength(1);
  expect(await outcome(office.refund('grace', gift, 100))).toBe('gift_disputed');

  await office.moveLatest('disputes', 'win');
  expect(await detailOf(office, gift)).toMatchObject({
    status: 'success',
    disputes: [{ status: 'won' }],
    refunds: [],
    refundable_minor: 5000,
    can_refund: true,
  });
});

test('a lost dispute reverses a gift once, beside a refund of the same amount and with no webhook', async ({
  app,
  office,
}) => {
  const gift = await office.paid();
  app.control({ webhooks: 'lose', refunds: 'pending' });
  await ok(office.refund('grace', gift, 2000));
  const [ours] = app.world.refunds;
  await app.act(gift, 'dispute', { amount: 2000 });
  await office.moveLatest('disputes', 'lose');
  await later(app, 2 * HOUR_MS);
  expect(await detailOf(office, gift)).toMatchObject({
    refunded_minor: 2000,
    refundable_minor: 1000,
    disputes: [{ status: 'lost' }],
  });

  ours.status = 'processed';
  app.control({ webhooks: 'repeat' });
  await app.act(gift, 'dispute');
  await office.moveLatest('disputes', 'lose');
  const { status, refunds } = await detailOf(office, gift);
  expect(status).toBe('refunded');
  expect(refunds.map((each) => `${each.origin} ${each.amount_minor}`).toSorted()).toEqual([
    'dispute 1000',
    'dispute 2000',
    'staff 2000',
  ]);
});

test('two lost disputes of one amount are each posted once, whichever is heard of first', async ({
  app,
  office,
}) => {
  const gift = await office.paid();
  app.control({ webhooks: 'lose' });
  const lose = async () => {
    await app.act(gift, 'dispute', { amount: 1000 });
    await office.moveLatest('disputes', 'lose');
  };
  await lose();
  await later(app, 2 * HOUR_MS);
  await lose();
  app.control({});
  await app.act(gift, 'refund', { amount: 500 });
  expect((await detailOf(office, gift)).refunded_minor).toBe(2500);
  await later(app, 2 * HOUR_MS);
  expect(await detailOf(office, gift)).toMatchObject({
    refunded_minor: 2500,
    disputes: [{ status: 'lost' }, { status: 'lost' }],
  });
});

test("a gift from the demo's history can be refunded once the sandbox is told of it", async ({
  app,
  office,
}) => {
  const { providers, clock, db } = app.ctx;
  const { gateway } = providers;
  providers.gateway = pastGateway(clock, () => false);
  const gift = await app.give(app.gift());
  providers.gateway = gateway;
  expect((await ok(office.refund('grace', gift, 1000))).failure).toBe('unknown_to_gateway');

  setHistory(app.world, await readPastPayments(db));
  await office.refunded('grace', gift, 1000);
  expect(app.world.transactions).toEqual([]);
  await office.paid();
  expect(await office.settle()).toMatchObject({ flags: [], gift_count: 1, refunds_minor: 1000 });
});

test("a refund in the gateway's dashboard is found, once, though its webhook was lost", async ({
  app,
  office,
}) => {
  const gift = await office.paid();
  app.control({ webhooks: 'lose' });
  await app.act(gift, 'refund', { amount: 1200 });
  expect((await detailOf(office, gift)).refunded_minor).toBe(0);
  await later(app, 2 * HOUR_MS);
  await later(app, 2 * HOUR_MS);
  expect((await detailOf(office, gift)).refunded_minor).toBe(1200);
});
