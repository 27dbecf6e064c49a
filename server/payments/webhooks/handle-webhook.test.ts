import { createHmac } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { openTransaction, pay } from '#sandbox/paystack/transactions.ts';
import { test } from '#server/testing/test-app.ts';

const sign = (body, key) => createHmac('sha512', key).update(body).digest('hex');
const success = ({ reference }) =>
  JSON.stringify({ event: 'charge.success', data: { reference: `${reference}-1`, amount: 5000 } });
const deliver = (app, body) =>
  app.post('webhooks/paystack', body, { 'x-paystack-signature': sign(body, app.world.secretKey) });

test('a badly signed webhook is refused, and makes us ask nothing', async ({ app }) => {
  const state = await app.give(app.gift());
  const body = success(state);
  for (const signature of [
    undefined,
    'zz',
    sign(body, 'sk_test_other'),
    sign(`${body} `, app.world.secretKey),
  ]) {
    const answer = await app.post(
      'webhooks/paystack',
      body,
      signature && { 'x-paystack-signature': signature },
    );
    expect([answer.status, answer.body.details[0].field]).toEqual([401, 'x-paystack-signature']);
  }
  expect(app.world.calls).toEqual(['POST /charge']);
});

test('a signed one is believed only as far as the gateway confirms it', async ({ app }) => {
  const state = await app.give(app.gift());
  expect((await deliver(app, success(state))).status).toBe(200);
  expect(await app.statusOf(state)).toBe('pending');
});

test('signed events that are none of our business are acknowledged', async ({ app }) => {
  for (const body of [
    '{ "event" : "transfer.success", "data": {"name": "Ɔsɛe"} }',
    '{"event":"charge.success"}',
    'not json',
  ]) {
    expect((await deliver(app, body)).status).toBe(200);
  }
});

test('if the gateway cannot confirm it, the sweeper does so later', async ({ app }) => {
  const state = await app.give(app.gift());
  app.control({ faults: [{ kind: 'error', path: 'verify' }] });
  await app.act(state, 'approve');
  expect(await app.statusOf(state)).toBe('pending');
  app.pass(MINUTE_MS);
  await app.sweep();
  expect(await app.statusOf(state)).toBe('success');
});

test('if no sweeper would pick it up, the gateway is asked to send it again', async ({ app }) => {
  const state = await app.give(app.gift());
  app.pass(8 * DAY_MS);
  await app.sweep();
  app.control({ webhooks: 'lose', faults: [{ kind: 'error', path: 'verify' }] });
  await app.act(state, 'approve');

  expect((await deliver(app, success(state))).status).toBe(503);
  expect((await deliver(app, success(state))).status).toBe(200);
  expect(await app.statusOf(state)).toBe('success');
});

test('a refund that is heard of before its payment posts both', async ({ app }) => {
  const state = await app.give(app.gift());
  app.control({ webhooks: 'lose' });
  await app.act(state, 'approve');
  app.control({});
  await app.act(state, 'refund');
  expect(await app.statusOf(state)).toBe('refunded');
  expect(await app.count('ledger_entries')).toBe(2);
});

test('money under a reference that we never made is flagged once', async ({ app }) => {
  app.control({ webhooks: 'repeat' });
  await pay(
    app.world,
    openTransaction(app.world, { email: 'a@example.org', amount: 1234, reference: 'stranger' }),
  );
  expect(await app.rows('select reference, kind, amount_minor from payment_flags')).toEqual([
    { reference: 'stranger', kind: 'unknown_reference', amount_minor: 1234 },
  ]);
  expect(await app.count('ledger_entries')).toBe(0);
});
