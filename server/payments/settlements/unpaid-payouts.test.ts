import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { payOut } from '#sandbox/paystack/payouts.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, GIFTS, SETTLEMENTS, test } from '#server/testing/test-church.ts';

const standingOf = async (office) =>
  (await office.as('grace').read(`${SETTLEMENTS}/summary`)).currencies[0];
const refresh = (office) => ok(office.as('grace').post(`${SETTLEMENTS}/refresh`));
const read = (office, { _id }) => office.as('grace').read(`${SETTLEMENTS}/${_id}`);

test('a payout that the bank returns weeks later is noticed and reversed, and its gifts go with the next', async ({
  app,
  office,
}) => {
  const gift = await office.paid();
  await office.refunded('grace', gift, 1000);
  const payout = await office.settle({ shortBy: 100 });
  app.pass(20 * DAY_MS);
  await office.moveLatest('payouts', 'failed');
  await app.sweep();

  expect(await read(office, payout)).toMatchObject({
    status: 'failed',
    returned_at: app.ctx.clock.now().toISOString(),
    flags: ['failed'],
    net_minor: 0,
    payout_minor: 3802,
    refunds: [],
  });
  expect(await standingOf(office)).toMatchObject({
    paid_out_minor: 0,
    unsettled_minor: 4902,
    refunds_owed_minor: 1000,
  });
  expect(await app.balances()).toMatchObject({ bank: 0, settlement_differences: 0 });
  expect((await office.as('grace').read(`${GIFTS}/${gift._id}`)).payout).toBeNull();
  expect(await office.as('grace').notices('settlement_flagged')).toHaveLength(2);
  expect(await app.brokenRules()).toEqual([]);

  expect(await office.settle()).toMatchObject({ flags: [], net_minor: 3902, refunds_minor: 1000 });
  expect(await standingOf(office)).toMatchObject({ paid_out_minor: 3902, refunds_owed_minor: 0 });
});

test('a returned payout that the gateway sends again under its number is banked once', async ({
  app,
  office,
}) => {
  await office.refunded('grace', await office.paid(), 1000);
  const payout = await office.settle();
  for (const [status, banked] of [
    ['failed', 0],
    ['success', 3902],
    ['failed', 0],
    ['success', 3902],
  ]) {
    app.world.payouts.at(-1).status = status;
    await refresh(office);
    expect((await standingOf(office)).paid_out_minor).toBe(banked);
  }
  expect(await read(office, payout)).toMatchObject({ flags: [], returned_at: null });
});

test('gifts that were paid again before their first payout was called failed end in the second', async ({
  app,
  office,
}) => {
  await office.paid();
  await office.settle();
  const [first] = app.world.payouts;
  await office.moveLatest('payouts', 'failed');
  first.status = 'success';
  app.pass(DAY_MS);
  const second = await office.settle();
  expect(second.flags).toEqual(['unmatched']);

  first.status = 'failed';
  await refresh(office);
  expect(await read(office, second)).toMatchObject({ flags: [], gift_count: 1 });
  expect(await standingOf(office)).toMatchObject({ paid_out_minor: 4902, unsettled_minor: 0 });
});

test("a failed payout banks nothing, and the export's Net sums to the bank's", async ({
  app,
  office,
}) => {
  await office.paid();
  expect(await office.settle({ status: 'failed' })).toMatchObject({
    payout_minor: 4902,
    net_minor: 0,
    gross_minor: 0,
    difference_minor: 0,
    by_type: [],
  });
  app.pass(DAY_MS);
  payOut(app.world);
  app.pass(DAY_MS);
  await office.paid({ lines: app.lines({ Tithe: 2000 }) });
  await office.settle({ status: 'processing' });

  const rows = await csvOf(office.as('grace').get(`${SETTLEMENTS}/export/all`));
  expect(rows.map((row) => [row.Status, row.Net, row['On its way'], row.Failed])).toEqual([
    ['On its way', '0.00', '19.61', '0.00'],
    ['Paid', '49.02', '0.00', '0.00'],
    ['Failed', '0.00', '0.00', '49.02'],
  ]);
  expect((await standingOf(office)).paid_out_minor).toBe(4902);
});

test('what a payout on its way holds back is not filed under covered fees', async ({ office }) => {
  await office.refunded('grace', await office.paid({ cover_fee: true }), 1000);
  const open = await office.settle({ status: 'processing' });
  expect(open.refunds_minor).toBe(1000);
  expect(open.by_type.map((row) => row.refunds_minor)).toEqual([0, 0]);
});
