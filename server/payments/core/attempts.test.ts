import { describe, expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { test } from '#server/testing/test-app.ts';
import { MAX_CODE_TRIES } from './submit-code.ts';

const card = { method: { kind: 'card' } };
const telecel = { method: { kind: 'mobile_money', phone: '0201234567' } };
const flags = (app) =>
  app.rows(
    'select kind, amount_minor, currency, resolved_at is not null as resolved from payment_flags',
  );

describe('trying again', () => {
  test('a failure says why, and only a higher attempt charges again', async ({ app }) => {
    const request = app.gift({ method: { kind: 'mobile_money', phone: '0240000000' } });
    const failed = await app.give(request);
    expect(failed).toMatchObject({
      status: 'failed',
      reason: 'insufficient_funds',
      next_step: 'try_again',
    });
    expect(await app.give({ ...request, ...card })).toEqual(failed);

    const second = await app.give({ ...request, ...card, attempt: 2 });
    expect(second).toMatchObject({
      reference: failed.reference,
      attempt: 2,
      next_step: 'open_checkout',
    });
    expect(await app.give(request)).toEqual(second);
    expect(app.world.transactions.map((each) => each.reference)).toEqual([
      `${failed.reference}-1`,
      `${failed.reference}-2`,
    ]);
  });

  test('a live prompt blocks it, until the gateway says that the prompt ran out', async ({
    app,
  }) => {
    const request = app.gift();
    const state = await app.give(request);
    const blocked = await app.post('give/initialize', { ...request, ...card, attempt: 2 });
    expect([blocked.status, blocked.body.code]).toEqual([409, 'payment_in_progress']);

    app.pass(181 * SECOND_MS);
    expect(await app.verify(state)).toMatchObject({ status: 'failed', reason: 'timed_out' });
    expect((await app.give({ ...request, attempt: 2 })).status).toBe('pending');
  });

  test('it charges nothing if the checkout was paid and its webhook lost', async ({ app }) => {
    app.control({ webhooks: 'lose' });
    const request = app.gift(card);
    await app.act(await app.give(request), 'approve');
    expect((await app.give({ ...request, ...telecel, attempt: 2 })).status).toBe('success');
    expect(app.world.transactions).toHaveLength(1);
  });

  test('it waits while the gateway cannot say whether the last prompt was approved late', async ({
    app,
  }) => {
    const request = app.gift();
    const first = await app.give(request);
    await app.act(first, 'ignore');
    await app.verify(first);
    app.control({ faults: [{ kind: 'error', path: 'verify', times: null }] });
    await app.act(first, 'approve');
    expect(await app.give({ ...request, attempt: 2 })).toMatchObject({
      status: 'awaiting_giver',
      reason: 'gateway_unavailable',
    });

    app.control({});
    await app.sweep();
    expect(await app.statusOf(first)).toBe('success');
    expect(app.world.transactions).toHaveLength(1);
  });

  test('one that rested asks again about the first before it starts', async ({ app }) => {
    app.control({ webhooks: 'lose' });
    const request = app.gift();
    const first = await app.give(request);
    await app.act(first, 'ignore');
    expect((await app.give({ ...request, attempt: 2, giver_present: false })).status).toBe(
      'awaiting_giver',
    );
    await app.act(first, 'approve');
    expect((await app.byLink(first, 'pay')).body.status).toBe('success');
    expect(app.world.transactions).toHaveLength(1);
  });

  test('one that got no answer asks again about the first before it is resent', async ({ app }) => {
    const request = app.gift();
    const first = await app.give(request);
    await app.act(first, 'ignore');
    app.control({ webhooks: 'lose', faults: [{ kind: 'drop_request', path: '/charge' }] });
    expect((await app.give({ ...request, attempt: 2 })).next_step).toBe('wait');
    await app.act(first, 'approve');

    app.control({ faults: [{ kind: 'error', path: 'verify' }] });
    expect((await app.give({ ...request, attempt: 2 })).next_step).toBe('wait');
    expect((await app.give({ ...request, attempt: 2 })).status).toBe('success');
    expect(app.world.transactions).toHaveLength(1);
  });

  test('a checkout that was left stays watched, and wins if it is paid days later', async ({
    app,
  }) => {
    app.control({ webhooks: 'lose' });
    const request = app.gift(card);
    const left = await app.give(request);
    const second = await app.give({
      ...request,
      attempt: 2,
      method: { kind: 'mobile_money', phone: '0240000000' },
    });
    expect(second).toMatchObject({ status: 'failed', checkout_open: true });

    for (const waitMs of [HOUR_MS, DAY_MS, DAY_MS]) {
      app.pass(waitMs);
      await app.sweep();
    }
    await app.act(left, 'approve');
    app.pass(DAY_MS);
    await app.sweep();
    expect(await app.verify(left)).toMatchObject({
      status: 'success',
      gift: { method: { kind: 'card' } },
    });
  });

  test('an unpaid checkout is given up after an hour and forgotten after a week, but a webhook still counts', async ({
    app,
  }) => {
    const state = await app.give(app.gift(card));
    app.pass(59 * MINUTE_MS);
    expect((await app.verify(state)).status).toBe('pending');
    app.pass(MINUTE_MS);
    expect(await app.verify(state)).toMatchObject({
      status: 'failed',
      reason: 'checkout_abandoned',
    });
    app.pass(8 * DAY_MS);
    await app.sweep();
    expect(await app.count('attempts where next_check_at is not null')).toBe(0);

    await app.act(state, 'approve');
    expect(await app.statusOf(state)).toBe('success');
  });
});

describe('a code', () => {
  const send = async (app, { reference }, otp) =>
    (await app.byLink({ reference }, 'otp', { otp })).body;

  test('leads on to the prompt, and sending it twice is harmless', async ({ app }) => {
    const state = await app.give(app.gift(telecel));
    expect(state).toMatchObject({
      next_step: 'enter_code',
      prompt_text: expect.stringContaining('code'),
    });
    expect((await app.verify(state)).next_step).toBe('enter_code');

    const { code } = app.world.transactions[0].wallet;
    expect((await send(app, state, code)).next_step).toBe('approve_prompt');
    expect((await send(app, state, code)).next_step).toBe('approve_prompt');
    expect(app.world.calls.filter((call) => call.includes('submit_otp'))).toHaveLength(1);
  });

  test('is passed on only so many times', async ({ app }) => {
    const { reference } = await app.give(app.gift(telecel));
    app.control({ faults: [{ kind: 'error', path: 'submit_otp', times: null }] });
    const statuses = [];
    for (let tries = 0; tries <= MAX_CODE_TRIES; tries += 1)
      statuses.push((await app.byLink({ reference }, 'otp', { otp: '000000' })).status);
    expect(statuses).toEqual([...Array(MAX_CODE_TRIES).fill(200), 429]);
    expect(app.world.calls.filter((call) => call.includes('submit_otp'))).toHaveLength(
      MAX_CODE_TRIES,
    );
  });

  test('that is wrong ends the attempt', async ({ app }) => {
    const state = await app.give(app.gift(telecel));
    expect(await send(app, state, '000000')).toMatchObject({
      status: 'failed',
      reason: 'wrong_code',
    });
  });

  test.for([
    ['drop_reply', 'approve_prompt'],
    ['drop_request', 'enter_code'],
  ])('after %s, the gateway is asked which step it is at', async ([kind, nextStep], { app }) => {
    const state = await app.give(app.gift(telecel));
    app.control({ faults: [{ kind, path: 'submit_otp' }] });
    expect((await send(app, state, app.world.transactions[0].wallet.code)).next_step).toBe(
      nextStep,
    );
  });

  test('is not passed on for a cancelled gift', async ({ app }) => {
    const state = await app.give(app.gift(telecel));
    await app.byLink(state, 'cancel');
    expect((await send(app, state, app.world.transactions[0].wallet.code)).status).toBe(
      'cancelled',
    );
    expect(app.world.transactions[0].wallet.step).toBe('code');
  });
});

describe('money that cannot be counted', () => {
  test.for([
    [{ amount: 4000 }, 4000, 'GHS'],
    [{ amount: 6000 }, 6000, 'GHS'],
    [{ currency: 'NGN' }, 5000, 'NGN'],
  ])(
    '%j is owed back and flagged, with no receipt',
    async ([takings, minor, currency], { app }) => {
      const state = await app.give(app.gift());
      await app.act(state, 'approve', takings);
      await app.sweep();

      expect(await app.verify(state)).toMatchObject({
        status: 'failed',
        reason: 'amount_mismatch',
        next_step: null,
      });
      expect(await flags(app)).toEqual([
        { kind: 'amount_mismatch', amount_minor: minor, currency, resolved: false },
      ]);
      const balances = await app.balances();
      expect([balances.owed_back, balances['giving Tithe']]).toEqual([0 - minor, undefined]);
      expect(app.world.sms).toEqual([]);
    },
  );

  test.for(['before', 'after'])(
    'no retry is charged, though it was tapped %s the money came',
    async (when, { app }) => {
      app.control({ webhooks: 'lose' });
      const request = app.gift(card);
      const state = await app.give(request);
      const retry = { ...request, ...telecel, attempt: 2 };
      if (when === 'before') await app.give({ ...retry, giver_present: false });
      await app.act(state, 'approve', { amount: 4000 });

      expect(await app.give(retry)).toMatchObject({
        status: 'failed',
        reason: 'amount_mismatch',
        next_step: null,
      });
      expect(app.world.transactions).toHaveLength(1);
    },
  );

  test('a fee that the gateway passed on to the payer is no mismatch', async ({ app }) => {
    await app.act(await app.give(app.gift()), 'approve', { amount: 5100, fees: 100 });
    expect(await app.balances()).toMatchObject({
      'giving Tithe': -5000,
      covered_fees: -100,
      gateway_balance: 5000,
    });
  });

  test('a second success is owed back, until it is refunded', async ({ app }) => {
    const request = app.gift();
    const first = await app.give(request);
    await app.act(first, 'ignore');
    await app.act(await app.give({ ...request, attempt: 2 }), 'approve');
    await app.act(first, 'approve');
    expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000, owed_back: -5000 });
    expect(await flags(app)).toMatchObject([{ kind: 'paid_twice', resolved: false }]);
    expect((await app.verify(first)).paid_twice).toBe(true);

    await app.act(first, 'refund');
    expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000, owed_back: 0 });
    expect(await flags(app)).toMatchObject([{ resolved: true }]);
    expect(await app.statusOf(first)).toBe('success');
  });
});
