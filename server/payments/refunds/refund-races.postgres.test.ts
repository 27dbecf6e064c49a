import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { HOUR_MS } from '#common/platform/durations.ts';
import { payOut } from '#sandbox/paystack/payouts.ts';
import { outcome } from '#server/testing/test-accounts.ts';
import { GIFTS, SETTLEMENTS, test } from '#server/testing/test-church.ts';
import { eventually } from '#server/testing/test-sockets.ts';

const atOnce = (length, ask) => Promise.all(Array.from({ length }, () => outcome(ask())));

test('concurrent refunds never pass what is left, and concurrent polls deduct each once', async ({
  app,
  office,
}) => {
  const grace = office.as('grace');
  const gift = await office.paid();
  await grace.read(GIFTS);
  const refund_id = randomUUID();
  const repeats = await atOnce(6, () => office.refund('grace', gift, 500, { refund_id }));
  const rivals = await atOnce(8, () => office.refund('grace', gift, 2000));
  expect(repeats).toEqual(Array(6).fill('ok'));
  expect(rivals.filter((each) => each !== 'ok')).toEqual(Array(6).fill('refund_too_large'));
  await eventually(async () =>
    expect((await grace.read(`${GIFTS}/${gift._id}`)).refunded_minor).toBe(4500),
  );
  expect(app.world.refunds).toHaveLength(3);

  payOut(app.world);
  app.pass(HOUR_MS / 2);
  const [polls] = await Promise.all([
    atOnce(6, () => grace.post(`${SETTLEMENTS}/refresh`)),
    app.sweep(),
  ]);
  expect(polls).toEqual(Array(6).fill('ok'));
  expect(await grace.list(SETTLEMENTS)).toMatchObject([
    { refunds_minor: 4500, net_minor: 402, flags: [] },
  ]);
});
