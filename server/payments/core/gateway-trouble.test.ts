import { describe, expect } from 'vitest';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { createProviders } from '#server/platform/configure.ts';
import { inTransaction } from '#server/platform/context.ts';
import { test } from '#server/testing/test-app.ts';
import { freePort } from '../../../scripts/setup/free-port.ts';
import { sweepAttempts } from '../sweepers/sweep-payments.ts';
import { FAILURES_PER_ADDRESS, UNPAID_PROMPTS_PER_NUMBER } from './abuse-limits.ts';
import { advancePayment } from './advance-payment.ts';

const card = { method: { kind: 'card' } };

/** Runs work against another gateway than the sandbox. */
async function withGateway(app, settings, work) {
  const { gateway } = app.ctx.providers;
  app.ctx.providers.gateway = createProviders(
    { ...app.settings, ...settings },
    app.ctx.log,
  ).gateway;
  await work();
  app.ctx.providers.gateway = gateway;
}

describe('no answer means unknown', () => {
  test.for(['error', 'error_after', 'drop_request', 'drop_reply'])(
    'after %s, sending again ends in one prompt',
    async (kind, { app }) => {
      app.control({ faults: [{ kind, path: '/charge' }] });
      const request = app.gift();
      expect(await app.give(request)).toMatchObject({ status: 'pending', next_step: 'wait' });

      const state = await app.give(request);
      expect(state).toMatchObject({ attempt: 1, next_step: 'approve_prompt' });
      expect(app.world.transactions).toHaveLength(1);
    },
  );

  test('while it is unknown, no other attempt may start', async ({ app }) => {
    app.control({ faults: [{ kind: 'drop_request', path: '/charge' }] });
    const request = app.gift();
    await app.give(request);
    expect((await app.post('give/initialize', { ...request, attempt: 2 })).status).toBe(409);
  });

  test('a lost request for a code is found again', async ({ app }) => {
    app.control({ faults: [{ kind: 'drop_reply', path: '/charge' }] });
    const state = await app.give(
      app.gift({ method: { kind: 'mobile_money', phone: '0201234567' } }),
    );
    expect((await app.verify(state)).next_step).toBe('enter_code');
  });

  test('a checkout whose address was lost fails, so that the giver can try again', async ({
    app,
  }) => {
    app.control({ faults: [{ kind: 'drop_reply', path: '/initialize' }] });
    const request = app.gift(card);
    await app.give(request);
    expect(await app.give(request)).toMatchObject({ status: 'failed', reason: 'checkout_lost' });
    expect((await app.give({ ...request, attempt: 2 })).next_step).toBe('open_checkout');
  });

  test('a crash before the call leaves a gift that rests, and is never prompted unattended', async ({
    app,
  }) => {
    const state = await app.give(app.gift({ giver_present: false }));
    await inTransaction(app.ctx, (tx) =>
      advancePayment(tx, state._id, { payerPresent: true, address: '192.0.2.1' }),
    );
    expect(await app.statusOf(state)).toBe('pending');

    for (const waitMs of [MINUTE_MS, 3 * MINUTE_MS]) {
      app.pass(waitMs);
      await app.sweep();
    }
    expect(await app.statusOf(state)).toBe('awaiting_giver');
    expect(app.world.transactions).toEqual([]);
    expect(app.world.sms).toHaveLength(1);
    expect((await app.byLink(state, 'pay')).body).toMatchObject({
      attempt: 1,
      status: 'pending',
    });
  });

  test('a prompt is never failed while the gateway cannot be asked', async ({ app }) => {
    const state = await app.give(app.gift());
    app.control({ webhooks: 'lose', faults: [{ kind: 'error', path: '/paystack/', times: null }] });
    await app.act(state, 'approve');
    app.pass(5 * HOUR_MS);
    await app.sweep();
    expect((await app.verify(state)).status).toBe('pending');

    app.control({});
    app.pass(MINUTE_MS);
    await app.sweep();
    expect(await app.statusOf(state)).toBe('success');
  });
});

describe('a gateway that cannot be reached', () => {
  test.for(['down', 'given a wrong key'])('loses no gift when it is %s', async (how, { app }) => {
    const request = app.gift();
    const broken =
      how === 'down'
        ? { PAYSTACK_BASE_URL: `http://127.0.0.1:${await freePort()}` }
        : { PAYSTACK_SECRET_KEY: 'sk_test_wrong' };
    await withGateway(app, broken, async () => {
      expect(await app.give(request)).toMatchObject({
        status: 'awaiting_giver',
        reason: 'gateway_unavailable',
      });
    });

    const state = await app.give(request);
    await app.act(state, 'approve');
    expect(await app.verify(state)).toMatchObject({ status: 'success', attempt: 1 });
  });
});

describe("the gateway's rate limit", () => {
  test('a 429 makes everyone wait, and the checkout page still works', async ({ app }) => {
    app.control({ faults: [{ kind: 'rate_limit', path: '/charge' }] });
    const requests = [app.gift(), app.gift()];
    for (const request of requests) {
      expect(await app.give(request)).toMatchObject({
        status: 'awaiting_giver',
        reason: 'gateway_busy',
        retry_after_seconds: 5,
      });
    }
    expect(app.world.calls).toEqual(['POST /charge']);

    expect((await app.give({ ...requests[0], ...card, attempt: 2 })).next_step).toBe(
      'open_checkout',
    );
    app.pass(5 * SECOND_MS);
    expect((await app.give(requests[1])).next_step).toBe('approve_prompt');
  });

  test('our own budget is kept, and renews each minute', async ({ app }) => {
    app.ctx.config.gatewayCallsPerMinute.charge = 2;
    const requests = [app.gift(), app.gift(), app.gift()];
    const states = await Promise.all(requests.map((request) => app.give(request)));
    expect(states.filter((state) => state.status === 'pending')).toHaveLength(2);

    app.pass(MINUTE_MS);
    for (const request of requests) await app.give(request);
    expect(app.world.calls).toEqual(['POST /charge', 'POST /charge', 'POST /charge']);
  });

  test('the sweeper and polling leave room for money that has arrived', async ({ app }) => {
    app.ctx.config.gatewayCallsPerMinute.verify = 4;
    const states = [];
    for (let index = 0; index < 5; index += 1) states.push(await app.give(app.gift()));
    const verifies = () => app.world.calls.filter((call) => call.includes('verify')).length;

    app.pass(MINUTE_MS);
    await app.sweep();
    for (const state of states) await app.verify(state);
    expect(verifies(), 'as the minute begins').toBe(1);

    app.pass(55 * SECOND_MS);
    await sweepAttempts(app.ctx);
    expect(verifies()).toBe(2);
    for (const state of states) expect((await app.verify(state)).status).toBe('pending');
    expect(verifies()).toBe(3);
    await app.act(states[4], 'approve');
    expect(await app.statusOf(states[4])).toBe('success');
  });

  test('many screens polling one gift make one call', async ({ app }) => {
    const state = await app.give(app.gift());
    await Promise.all(Array.from({ length: 10 }, () => app.verify(state)));
    expect(app.world.calls).toHaveLength(2);
  });
});

describe('abuse', () => {
  test('a run of unpaid prompts to one number is stopped, whoever sends them', async ({ app }) => {
    const from = (index) => ({ 'x-forwarded-for': `192.0.2.${index}` });
    for (let index = 0; index < UNPAID_PROMPTS_PER_NUMBER; index += 1)
      await app.give(app.gift(), from(index));
    const { status, headers, body } = await app.post('give/initialize', app.gift(), from(99));
    expect([status, body.code, headers.get('retry-after')]).toEqual([
      429,
      'too_many_attempts',
      '600',
    ]);
    expect(await app.count('gifts')).toBe(UNPAID_PROMPTS_PER_NUMBER);

    app.pass(HOUR_MS);
    expect((await app.give(app.gift())).status).toBe('pending');
  });

  test('paid gifts from one number never count against it', async ({ app }) => {
    for (let index = 0; index < UNPAID_PROMPTS_PER_NUMBER + 2; index += 1) {
      await app.act(await app.give(app.gift()), 'approve');
    }
    expect(await app.count("gifts where status = 'success'")).toBe(UNPAID_PROMPTS_PER_NUMBER + 2);
  });

  test("a run of declined cards stops its address, and a paid gift raises that address's cap", async ({
    app,
  }) => {
    const inSubnet = (index) => ({ 'x-forwarded-for': `2001:db8::${index + 1}` });
    for (let index = 0; index < FAILURES_PER_ADDRESS.card; index += 1) {
      const state = await app.give(app.gift(card), inSubnet(index));
      await app.act(state, 'decline');
      await app.verify(state);
    }
    expect((await app.post('give/initialize', app.gift(card), inSubnet(50))).status).toBe(429);
    await app.give(app.gift(card), { 'x-forwarded-for': '2001:db8:1::1' });

    await app.act(await app.give(app.gift(), inSubnet(0)), 'approve');
    expect((await app.give(app.gift(card), inSubnet(0))).status).toBe('pending');
  });
});
