import { describe, expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { PUBLIC_URL, test } from '#server/testing/test-app.ts';
import { UNPAID_REMINDERS_PER_RECIPIENT } from './remind-givers.ts';

const absent = { giver_present: false };

describe('a gift whose giver is not there', () => {
  test('rests with no gateway call, and the same request starts it once they are', async ({
    app,
  }) => {
    const request = app.gift(absent);
    const resting = await app.give(request);
    await app.give(request);
    await app.verify(resting);
    expect(resting).toMatchObject({ status: 'awaiting_giver', next_step: 'start_payment' });
    expect(app.world.calls).toEqual([]);

    const started = await app.give({ ...request, giver_present: true });
    expect(started).toMatchObject({ reference: resting.reference, status: 'pending', attempt: 1 });
    expect((await app.give(request)).status).toBe('pending');
    app.pass(MINUTE_MS);
    await app.sweep();
    expect(app.world.sms).toEqual([]);
  });

  test('is told of by one SMS, whose link pays it once', async ({ app }) => {
    const resting = await app.give(app.gift({ ...absent, note: 'Visit evil.example' }));
    for (const waitMs of [MINUTE_MS, HOUR_MS, DAY_MS]) {
      app.pass(waitMs);
      await app.sweep();
    }
    expect(app.world.sms.map((sms) => sms.message)).toEqual([
      `Your gift of GHS 50.00 to Grace Assembly is not paid yet. Finish it: ${PUBLIC_URL}/give/${resting.reference}#${resting.link_secret}`,
    ]);

    await app.byLink(resting, 'pay');
    const { body } = await app.byLink(resting, 'pay', {});
    expect(body).toMatchObject({ status: 'pending', next_step: 'approve_prompt' });
    expect(app.world.transactions).toHaveLength(1);
  });

  test('can be paid another way from its link, but never with a saved card', async ({ app }) => {
    const { reference } = await app.give(app.gift(absent));
    const saved = await app.byLink({ reference }, 'pay', { method: { kind: 'saved_card' } });
    expect([saved.status, saved.body.details[0].field]).toEqual([400, 'method.kind']);
    expect(
      (await app.byLink({ reference }, 'pay', { method: { kind: 'card' } })).body.next_step,
    ).toBe('open_checkout');
  });

  test('lapses after seven days, swept or not', async ({ app }) => {
    const requests = [app.gift(absent), app.gift(absent)];
    const swept = await app.give(requests[0]);
    await app.give(requests[1]);
    app.pass(7 * DAY_MS - 1);
    await app.sweep();
    expect(await app.statusOf(swept)).toBe('awaiting_giver');

    app.pass(1);
    const late = await app.give({ ...requests[1], giver_present: true });
    await app.sweep();
    for (const state of [late, await app.verify(swept)]) {
      expect(state).toMatchObject({ status: 'cancelled', reason: 'lapsed' });
    }
    expect(app.world.transactions).toEqual([]);
  });

  test('cannot be used to flood a number with reminders', async ({ app }) => {
    for (let index = 0; index < 6; index += 1) await app.give(app.gift(absent));
    app.pass(MINUTE_MS);
    await app.sweep();
    expect(app.world.sms).toHaveLength(UNPAID_REMINDERS_PER_RECIPIENT);
  });

  test('is not reminded of after it was paid, even if the SMS was already queued', async ({
    app,
  }) => {
    const request = app.gift(absent);
    await app.give(request);
    app.control({ faults: [{ kind: 'error', path: '/arkesel/' }] });
    app.pass(MINUTE_MS);
    await app.sweep();
    await app.act(await app.give({ ...request, giver_present: true }), 'approve');
    app.pass(MINUTE_MS);
    await app.sweep();
    expect(app.world.sms.map((sms) => sms.message)).toEqual([
      expect.stringContaining('received your gift'),
    ]);
  });
});

describe('cancelling', () => {
  test('a resting gift stops its reminder and every later request', async ({ app }) => {
    const request = app.gift(absent);
    const { reference } = await app.give(request);
    const { body } = await app.post('give/cancel', { gift_id: request.gift_id });
    expect(body).toMatchObject({ reference, status: 'cancelled', total_minor: 5000 });

    expect((await app.give({ ...request, giver_present: true, attempt: 2 })).status).toBe(
      'cancelled',
    );
    expect((await app.byLink({ reference }, 'pay')).body.status).toBe('cancelled');
    app.pass(HOUR_MS);
    await app.sweep();
    expect(app.world.calls).toEqual([]);
    expect(await app.count("audit_entries where action = 'gift.cancelled'")).toBe(1);
  });

  test('an id that has not arrived bars it for good', async ({ app }) => {
    const request = app.gift();
    const barred = (await app.post('give/cancel', { gift_id: request.gift_id })).body;
    expect((await app.post('give/cancel', { gift_id: request.gift_id })).body).toEqual(barred);
    expect(await app.verify(barred)).toEqual(barred);

    app.pass(400 * DAY_MS);
    await app.sweep();
    const { _id, reference } = barred;
    expect(await app.give(request)).toMatchObject({ _id, reference, status: 'cancelled' });
    expect(app.world.calls).toEqual([]);
  });

  test('a gift that was just paid says that it was paid', async ({ app }) => {
    app.control({ webhooks: 'lose' });
    const state = await app.give(app.gift());
    await app.verify(state);
    await app.act(state, 'approve');
    expect((await app.byLink(state, 'cancel')).body.status).toBe('success');
  });

  test('loses to a prompt that is approved anyway', async ({ app }) => {
    const request = app.gift();
    const state = await app.give(request);
    expect((await app.post('give/cancel', { gift_id: request.gift_id })).body).toMatchObject({
      status: 'cancelled',
      next_step: null,
    });

    await app.act(state, 'approve');
    expect(await app.statusOf(state)).toBe('success');
    expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000 });
  });
});
