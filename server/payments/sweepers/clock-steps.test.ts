import { expect } from 'vitest';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { settableClock } from '#server/platform/clock.ts';
import { hasGatewayCapacity } from '#server/platform/limits/call-gateway.ts';
import { test as base } from '#server/testing/test-app.ts';

/** Gives the server a clock of its own, which can be set while the gateway's runs on. */
const test = base.extend({
  step: ({ app }, use) => {
    const realMs = (
      (real) => () =>
        real.now().getTime()
    )(app.ctx.clock);
    let offsetMs = 0;
    app.ctx.clock = settableClock(() => realMs() + offsetMs, realMs);
    app.control({ promptSeconds: 100_000 });
    return use((ms) => (offsetMs += ms));
  },
});

test('setting the clock forward fails no live prompt, and half an hour that really passes does', async ({
  app,
  step,
}) => {
  const request = app.gift();
  const gift = await app.give(request);
  step(HOUR_MS);
  await app.sweep();
  expect(await app.verify(gift)).toMatchObject({ status: 'pending' });
  expect((await app.post('give/initialize', { ...request, attempt: 2 })).body.code).toBe(
    'payment_in_progress',
  );

  app.pass(31 * MINUTE_MS);
  expect(await app.verify(gift)).toMatchObject({ status: 'failed', reason: 'timed_out' });
});

test('setting the clock forward does not give up on a charge that may still be on its way', async ({
  app,
  step,
}) => {
  app.control({ faults: [{ kind: 'drop_request', path: '/charge' }] });
  const gift = await app.give(app.gift());
  step(HOUR_MS);
  await app.sweep();
  expect(await app.statusOf(gift)).toBe('pending');
});

test("setting the clock back leaves the gateway's budget a minute long", async ({ app, step }) => {
  Object.assign(app.ctx.config.gatewayCallsPerMinute, { charge: 1 });
  await app.give(app.gift());
  step(-HOUR_MS);
  const request = app.gift();
  const held = await app.give(request);
  expect(held.reason).toBe('gateway_busy');
  expect(held.retry_after_seconds).toBeLessThanOrEqual(60);
  app.pass(61 * SECOND_MS);
  expect(await hasGatewayCapacity(app.ctx, 'charge', 'background')).toBe(1);
  expect(await app.give(request)).toMatchObject({ status: 'pending' });
});

test('setting the clock back does not put off asking about a prompt', async ({ app, step }) => {
  const gift = await app.give(app.gift());
  await app.verify(gift);
  step(-HOUR_MS);
  await app.act(gift, 'decline');
  await app.sweep();
  expect(await app.statusOf(gift)).toBe('failed');
});
