import { expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { resolveDispute } from '#sandbox/paystack/disputes.ts';
import { payOut } from '#sandbox/paystack/payouts.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { GIFTS, SETTLEMENTS, test } from '#server/testing/test-church.ts';

const standingOf = async (office) =>
  (await office.as('grace').read(`${SETTLEMENTS}/summary`)).currencies[0];
const flagged = async (office) =>
  (await office.as('grace').list(`${SETTLEMENTS}?flagged=true`)).map((each) => each.flags);

async function later(app, ms) {
  app.pass(ms);
  await app.sweep();
}

test('payouts are found on every page by the sweeper, and each is explained by offering type', async ({
  app,
  office,
}) => {
  const grace = office.as('grace');
  for (let payouts = 0; payouts < 3; payouts += 1) {
    await office.paid();
    payOut(app.world);
  }
  const lines = app.lines({ Tithe: 7000, Missions: 3000 });
  const split = await office.paid({ lines, cover_fee: true });
  for (let gifts = 0; gifts < 2; gifts += 1) await office.paid();
  await office.refunded('grace', split, 1000);
  // The payout is the first that we hear of this one.
  app.control({ webhooks: 'lose' });
  await office.paid();
  app.pass(DAY_MS);
  payOut(app.world);

  app.control({ faults: [{ kind: 'error', path: '/transactions' }] });
  expect(await outcome(grace.post(`${SETTLEMENTS}/refresh`))).toBe('gateway_unavailable');
  await later(app, HOUR_MS);
  const listed = await grace.list(SETTLEMENTS);
  expect(listed.map((each) => each.net_minor)).toEqual([23_706, 4902, 4902, 4902]);
  const [{ _id }] = listed;
  expect(await grace.read(`${SETTLEMENTS}/${_id}`)).toMatchObject({
    flags: [],
    gift_count: 4,
    gross_minor: 25_199,
    fees_minor: 493,
    refunds: [{ gift_id: split._id, amount_minor: 1000 }],
    by_type: [
      { names: { en: 'Tithe' }, gross_minor: 22_000, fees_minor: 433, refunds_minor: 700 },
      { names: { en: 'Missions' }, gross_minor: 3000, fees_minor: 60, refunds_minor: 300 },
      { names: null, net_minor: 199 },
    ],
  });
  expect(await grace.list(`${SETTLEMENTS}/${_id}/transactions`)).toHaveLength(4);
  expect(await grace.list(`${SETTLEMENTS}?q=237.06`)).toMatchObject([{ _id }]);
  expect((await grace.read(`${GIFTS}/${split._id}`)).payout).toMatchObject({ _id, status: 'paid' });
  expect(await standingOf(office)).toMatchObject({ paid_out_minor: 38_412, unsettled_minor: 0 });

  const calls = app.world.calls.length;
  await later(app, 2 * HOUR_MS);
  expect(app.world.calls.slice(calls).join()).not.toContain('settlement');
});

test("an open payout is polled again and becomes overdue, and a failed one's gifts go with the next", async ({
  app,
  office,
}) => {
  await office.refunded('grace', await office.paid(), 1000);
  const open = await office.settle({ status: 'pending' });
  expect(open).toMatchObject({ status: 'pending', flags: [], refunds_minor: 1000 });
  await later(app, 4 * DAY_MS);
  expect(await flagged(office)).toEqual([]);
  await later(app, 30 * DAY_MS);
  expect(await flagged(office)).toEqual([['overdue']]);

  await office.moveLatest('payouts', 'failed');
  await later(app, 2 * HOUR_MS);
  expect(await flagged(office)).toEqual([['failed']]);
  expect(await office.as('grace').notices('settlement_flagged')).toHaveLength(1);
  expect(await standingOf(office)).toMatchObject({
    paid_out_minor: 0,
    unsettled_minor: 4902,
    refunds_owed_minor: 1000,
    overdue_count: 1,
  });

  await office.settle({ status: 'processing' });
  await office.moveLatest('payouts', 'success');
  await later(app, 2 * HOUR_MS);
  expect(await standingOf(office)).toMatchObject({
    paid_out_minor: 3902,
    unsettled_minor: 0,
    refunds_owed_minor: 0,
    overdue_count: 0,
  });
});

test("a short payout is flagged, and so is a payment that is no gift of this church's", async ({
  app,
  office,
}) => {
  await office.paid();
  expect(await office.settle({ shortBy: 300 })).toMatchObject({
    flags: ['short'],
    difference_minor: -300,
    net_minor: 4602,
  });

  await office.paid();
  await office.paid();
  app.world.transactions.at(-1).amount = 4000;
  const foreign = await office.paid({ church_id: office.ids.BETHEL });
  app.world.transactions.at(-1).subaccount = 'ACCT_demograce';
  const mixed = await office.settle();
  expect(mixed).toMatchObject({
    flags: ['unmatched'],
    gift_count: 1,
    unmatched: [{ problem: 'unknown' }, { problem: 'amount_differs' }],
    unmatched_minor: 4902 + 3902,
    difference_minor: 0,
  });
  expect(JSON.stringify(mixed)).not.toContain(foreign.reference);
  expect((await office.as('hq').read(`${SETTLEMENTS}/summary`)).flagged_count).toBe(2);
  expect(await office.as('grace').notices('settlement_flagged')).toHaveLength(2);
});

test("a church owes a refund until payouts deduct it, which they never do if it was the platform's", async ({
  app,
  office,
}) => {
  const [first, second] = [await office.paid(), await office.paid()];
  await office.settle();
  const owed = async () => (await standingOf(office)).refunds_owed_minor;

  await office.refunded('grace', first, 5000);
  await office.paid({ lines: app.lines({ Offering: 2000 }) });
  expect(await office.settle()).toMatchObject({ flags: [], refunds_minor: 1961, net_minor: 0 });
  expect(await owed()).toBe(3039);

  app.pass(HOUR_MS);
  app.control({ refundPayer: 'platform' });
  await office.refunded('grace', second, 700);
  await office.paid();
  expect(await office.settle()).toMatchObject({ flags: [], refunds: [{ amount_minor: 3039 }] });
  await office.paid();
  expect(await office.settle()).toMatchObject({ flags: [], refunds: [], net_minor: 4902 });
  expect(await owed()).toBe(700);
});

test('a deduction for a refund that is not yet processed is short only until it is', async ({
  app,
  office,
}) => {
  const gift = await office.paid();
  app.control({ webhooks: 'lose' });
  await ok(office.refund('grace', gift, 1000));
  expect((await office.settle()).flags).toEqual(['short']);
  await later(app, HOUR_MS);
  await later(app, HOUR_MS);
  expect(await flagged(office)).toEqual([]);
  expect(await app.balances()).toMatchObject({ bank: 3902, settlement_differences: 0 });
});

test.for(['refund', 'dispute'])(
  'a deduction for a %s that we hear of only after the payout is explained then',
  async (action, { app, office }) => {
    const gift = await office.paid();
    await office.paid();
    app.control({ webhooks: 'lose' });
    await app.act(gift, action);
    for (const dispute of app.world.disputes) await resolveDispute(app.world, dispute, 'lose');
    expect((await office.settle()).flags).toEqual(['short']);
    await later(app, HOUR_MS);
    await later(app, HOUR_MS);
    expect(await flagged(office)).toEqual([]);
    expect(await app.balances()).toMatchObject({ bank: 4804, settlement_differences: 0 });
  },
);

test("a later payout does not use up the refund that explains an earlier one's deduction", async ({
  app,
  office,
}) => {
  const [first, second] = [await office.paid(), await office.paid()];
  app.control({ webhooks: 'lose' });
  await ok(office.refund('grace', first, 1000));
  expect((await office.settle()).flags).toEqual(['short']);

  app.pass(MINUTE_MS);
  app.control({});
  await office.refunded('grace', first, 300);
  await office.refunded('grace', second, 400);
  await office.paid();
  await office.settle();
  await later(app, HOUR_MS);
  expect(await flagged(office)).toEqual([]);
  expect(await app.balances()).toMatchObject({ settlement_differences: 0 });
});
