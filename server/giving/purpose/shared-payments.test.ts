import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { WALLET } from '#server/testing/test-app.ts';
import { backUp } from '#server/testing/test-backups.ts';
import { csvOf, GIFTS, refusal, total } from '#server/testing/test-church.ts';
import { test } from '#server/testing/test-family.ts';
import { RUNS } from '#server/testing/test-roll.ts';
import { eventually } from '#server/testing/test-sockets.ts';

test("the church's totals, givers, statements, export and payout count each person once", async ({
  app,
  family,
  office,
  roll,
}) => {
  await roll.chooseJoint(family.ama, family.kwame);
  const others = [
    family.picked(family.kwame, 3000),
    { member_id: family.yaw._id, lines: app.lines({ Tithe: 333, Missions: 667 }) },
  ];
  const gift = await family.pay({ others, cover_fee: true });
  await app.sweep();
  expect(gift).toMatchObject({ total_minor: 11_219, gift: { covered_fee_minor: 219 } });
  expect(await app.balances()).toMatchObject({
    'giving Tithe': -10_333,
    'giving Missions': -667,
    covered_fees: -219,
    gateway_balance: 11_000,
  });
  const givers = `ledger_givers where church_id = '${app.grace._id}' and giver_count = 3`;
  expect(await app.count(givers)).toBe(4);

  const listed = await roll.grace.list(`${GIFTS}?q=${WALLET}&sort=-amount`);
  expect(listed).toMatchObject([
    { total_minor: 7219, giver: { name: 'Ama Sefah' }, paid_with: { reference: gift.reference } },
    { total_minor: 3000, giver: { name: 'Kwame Sefah' }, paid_with: { payer: expect.any(String) } },
    { total_minor: 1000, giver: { name: 'Yaw Sefah' } },
  ]);
  expect(total(listed, 'fee_minor')).toBe(219);
  for (const { _id, fee_minor, in_range } of listed) {
    expect(fee_minor).toBe(in_range.fees_minor);
    expect(await roll.grace.read(`${GIFTS}/${_id}`)).toMatchObject({
      fees: { net_minor: in_range.net_minor },
      attempts: [{ status: 'success' }],
      shared_payment: { total_minor: 11_219, gifts: listed.map((each) => ({ _id: each._id })) },
    });
  }
  const exported = await csvOf(roll.grace.get(`${GIFTS}/export/all?format=csv&sort=-amount`));
  expect(exported.map((row) => [row.Given, row['Shared payment']])).toEqual(
    ['70.00', '30.00', '10.00'].map((amount) => [amount, gift.reference]),
  );

  const order = { from: '2027-01-01', to: '2027-12-31', by: 'household', delivery: 'print' };
  const run = await ok(roll.grace.post(RUNS, order));
  await app.sweep();
  await app.sweep();
  const statements = await roll.grace.list(`${RUNS}/${run._id}/statements`);
  expect(statements.map((each) => each.total_minor).sort()).toEqual([1000, 10_000]);

  await office.refunded('grace', gift, 1100);
  const payout = await office.settle();
  expect(payout).toMatchObject({ gift_count: 1, gross_minor: 11_219, unmatched: [] });
  expect(total(payout.by_type, 'gross_minor')).toBe(11_219);
  expect(payout.by_type.map((row) => row.refunds_minor).slice(0, 2)).toEqual([1033, 67]);
  expect(await roll.grace.list(`church/settlements/${payout._id}/transactions`)).toHaveLength(3);
  expect(await roll.grace.list(`${GIFTS}?settled=true`)).toHaveLength(3);

  await office.hire('grace', 'viewer');
  expect(JSON.stringify(await office.as('viewer').read(`${GIFTS}/${listed[1]._id}`))).not.toMatch(
    /Sefah|payer/u,
  );
});

test('a refund is shared in proportion, or taken from one person, and the covered fee goes back last', async ({
  app,
  family,
  office,
  roll,
}) => {
  const gift = await family.pay({ cover_fee: true });
  const his = await family.giftOf(family.kwame);
  await office.refunded('grace', gift, 1000);
  expect(await family.given()).toEqual([[6300], [2700]]);

  expect(await refusal(office.refund('grace', his, 2701))).toBe('refund_too_large amount_minor');
  await office.refunded('grace', his, 2700);
  expect(await family.given()).toEqual([[6300], [0]]);
  expect(await family.history('kwame')).toMatchObject([{ status: 'refunded' }]);
  expect(await family.history('ama', '?status=partly_refunded')).toMatchObject([
    { status: 'success', refunded_minor: 3700 },
  ]);
  expect(await roll.grace.read(`${GIFTS}/${gift._id}`)).toMatchObject({
    refunded_minor: 700,
    refunds: [{ amount_minor: 1000 }],
    shared_payment: { refundable_minor: { gift: 6300, payment: 6499 } },
  });

  const hers = { scope: 'gift', refund_id: randomUUID() };
  await ok(office.refund('grace', gift, 6300, hers));
  await eventually(async () => expect(await family.given()).toEqual([[0], [0]]));
  expect(await refusal(office.refund('grace', gift, 6300, { ...hers, scope: 'payment' }))).toBe(
    'refund_conflict refund_id',
  );
  expect(await family.history('ama', '?status=success')).toHaveLength(1);
  await office.refunded('grace', gift, 199);
  expect(await family.history('ama')).toMatchObject([
    { status: 'refunded', refunded_minor: 10_199 },
  ]);
  expect(await app.balances()).toMatchObject({ 'giving Tithe': 0, covered_fees: 0 });
});

test("a dispute blocks a refund of anyone's part, and losing it takes all of them back", async ({
  app,
  family,
  office,
  roll,
}) => {
  const gift = await family.pay();
  const his = await family.giftOf(family.kwame);
  await app.act(gift, 'dispute');
  expect(await refusal(office.refund('grace', his, 100))).toBe('gift_disputed');
  expect(await roll.grace.read(`${GIFTS}/${his._id}`)).toMatchObject({
    can_refund: false,
    disputes: [{ status: 'open' }],
  });
  await office.moveLatest('disputes', 'lose');
  await eventually(async () => expect(await family.given()).toEqual([[0], [0]]));
  expect(await roll.grace.list(`${GIFTS}?refund=any`)).toHaveLength(2);
});

test("a restore brings back each person's gift, and the refund that was taken from one of them", async ({
  app,
  family,
  office,
}) => {
  const facts = async () => [
    await app.rows(`select id, reference, entry_id, given_for, member_number, shared_payment_id, shared_position,
      status, covered_fee_minor, tithe_months, owner_id,
      (select json_agg(l order by position) from gift_lines l where gift_id = id) as lines from gifts order by id`),
    await app.balances(),
  ];
  await family.history('ama');
  const backup = await backUp(app);
  await family.pay({ cover_fee: true, tithe_months: ['2026-12'] });
  await office.refunded('grace', await family.giftOf(family.kwame), 500);
  await family.pay({
    lines: [],
    others: [family.picked(family.yaw, 900), family.numbered('999', 100)],
  });
  app.pass(MINUTE_MS);
  await app.sweep();
  const before = await facts();

  app.pass(DAY_MS);
  await backup.restore();
  await app.sweep();
  await app.sweep();
  expect(await facts()).toEqual(before);
  expect(app.world.transactions).toHaveLength(2);
});
