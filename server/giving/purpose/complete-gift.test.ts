import { describe, expect } from 'vitest';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { writeSetting } from '#server/platform/installation/settings.ts';
import { test } from '#server/testing/test-app.ts';

test('pending, the webhook three times, then verify: one receipt and one posting', async ({
  app,
}) => {
  const state = await app.give(app.gift());
  await app.sweep();
  expect((await app.verify(state)).status).toBe('pending');
  expect(await app.count('messages')).toBe(0);

  app.control({ webhooks: 'repeat' });
  await app.act(state, 'approve');
  expect(await app.statusOf(state)).toBe('success');
  expect(await app.verify(state)).toMatchObject({ status: 'success', next_step: null });
  await app.sweep();
  await app.sweep();

  expect(await app.count('ledger_entries')).toBe(1);
  expect(app.world.sms).toMatchObject([
    {
      recipient: '233551234987',
      message: `Grace Assembly received your gift of GHS 50.00 on 03-01-2027. Thank you. Ref ${state.reference}`,
    },
  ]);
  const trail = await app.rows(
    `select action from audit_entries where subject_id = '${state._id}' order by action`,
  );
  expect(trail).toEqual([{ action: 'gift.made' }, { action: 'gift.received' }]);
});

test('approved after four minutes with no webhook: the sweeper finds it', async ({ app }) => {
  app.control({ webhooks: 'lose', promptSeconds: 600 });
  const request = app.gift();
  const state = await app.give(request);
  for (let waited = 0; waited < 4 * MINUTE_MS; waited += 20 * SECOND_MS) {
    app.pass(20 * SECOND_MS);
    await app.sweep();
    expect(await app.statusOf(state)).toBe('pending');
  }
  // Nothing invites a second payment meanwhile, and one that is asked for is refused.
  expect(app.world.sms).toEqual([]);
  expect((await app.verify(state)).next_step).toBe('approve_prompt');
  expect((await app.post('give/initialize', { ...request, attempt: 2 })).status).toBe(409);

  await app.act(state, 'approve');
  app.pass(30 * SECOND_MS);
  await app.sweep();
  expect(await app.statusOf(state)).toBe('success');
  expect(app.world.transactions).toHaveLength(1);
  expect(app.world.sms).toHaveLength(1);
});

test('a wallet that pays at once is verified and received in the same request', async ({ app }) => {
  app.control({ webhooks: 'lose' });
  const state = await app.give(app.gift({ method: { kind: 'mobile_money', phone: '0240001111' } }));
  expect(state.status).toBe('success');
  expect(app.world.calls).toEqual(['POST /charge', `GET /transaction/verify/${state.reference}-1`]);
});

describe('the posting', () => {
  test('a split gift is booked by type, and a full refund returns both to zero', async ({
    app,
  }) => {
    const state = await app.give(app.gift({ lines: app.lines({ Tithe: 7000, Missions: 3000 }) }));
    await app.act(state, 'approve');
    const fees = { 'gateway_fees Tithe': 137, 'gateway_fees Missions': 58 };
    expect(await app.count('gifts')).toBe(1);
    expect(await app.balances()).toEqual({
      'giving Tithe': -7000,
      'giving Missions': -3000,
      gateway_balance: 9805,
      ...fees,
    });

    app.control({ webhooks: 'repeat' });
    await app.act(state, 'refund');
    expect(await app.verify(state)).toMatchObject({
      status: 'refunded',
      gift: { refunded_minor: 10_000 },
    });
    expect(await app.balances()).toEqual({
      'giving Tithe': 0,
      'giving Missions': 0,
      gateway_balance: -195,
      ...fees,
    });
    expect(await app.count('ledger_entries')).toBe(2);
  });

  test('a fee of 0.59 over three lines of 10.00 is 0.20, 0.20 and 0.19', async ({ app }) => {
    const state = await app.give(
      app.gift({ lines: app.lines({ Tithe: 1000, Offering: 1000, Missions: 1000 }) }),
    );
    await app.act(state, 'approve');
    expect(await app.balances()).toMatchObject({
      'gateway_fees Tithe': 20,
      'gateway_fees Offering': 20,
      'gateway_fees Missions': 19,
    });
  });

  test('the fee covered and the fee taken are posted apart, and neither is giving', async ({
    app,
  }) => {
    const state = await app.give(
      app.gift({ lines: app.lines({ Tithe: 10_000 }), cover_fee: true }),
    );
    await app.act(state, 'approve', { fees: 205 });
    expect(await app.balances()).toEqual({
      'giving Tithe': -10_000,
      covered_fees: -199,
      'gateway_fees Tithe': 205,
      gateway_balance: 9994,
    });
  });

  test('partial refunds come from the lines first, and leave no pesewa behind', async ({ app }) => {
    const state = await app.give(
      app.gift({ lines: app.lines({ Tithe: 7000, Missions: 3000 }), cover_fee: true }),
    );
    await app.act(state, 'approve');
    await app.act(state, 'refund', { amount: 3333 });
    expect(await app.statusOf(state)).toBe('success');
    expect(await app.balances()).toMatchObject({
      'giving Tithe': -4667,
      'giving Missions': -2000,
      covered_fees: -199,
    });

    await app.act(state, 'refund');
    expect(await app.statusOf(state)).toBe('refunded');
    expect(await app.balances()).toMatchObject({
      'giving Tithe': 0,
      'giving Missions': 0,
      covered_fees: 0,
    });
  });

  test("the platform's share, if there is one, is asked for and posted", async ({ app }) => {
    await writeSetting(app.ctx.db, 'fees', {
      gateway_basis_points: 195,
      platform_basis_points: 100,
    });
    await app.act(await app.give(app.gift()), 'approve');
    expect(app.world.transactions[0].transactionCharge).toBe(50);
    expect(await app.balances()).toMatchObject({
      'platform_fees Tithe': 50,
      gateway_balance: 4852,
    });
  });
});

describe('its day and place', () => {
  const days = (app) =>
    app.rows(`select c.code, gift_day::text, posted_day::text from ledger_entries e
              join churches c on c.id = e.church_id order by posted_at, code`);

  test('at 23:30 UTC on New Year’s Eve it is 2026 in Accra and 2027 in Berlin', async ({ app }) => {
    app.setTime('2026-12-31T23:30:00Z');
    const berlin = (await app.get('church/verify/BERLIN')).body;
    const states = [
      await app.give(app.gift()),
      await app.give(app.gift({ church_id: berlin._id })),
    ];
    for (const state of states) await app.act(state, 'approve');

    expect(await days(app)).toEqual([
      { code: 'BERLIN', gift_day: '2027-01-01', posted_day: '2027-01-01' },
      { code: 'GRACE', gift_day: '2026-12-31', posted_day: '2026-12-31' },
    ]);
    expect((await app.verify(states[1])).gift.gift_day).toBe('2027-01-01');
  });

  test('learned of late or refunded later, it keeps its day and is posted on the new one', async ({
    app,
  }) => {
    app.setTime('2026-12-31T23:59:50Z');
    app.control({ webhooks: 'lose' });
    const state = await app.give(app.gift());
    await app.act(state, 'approve');
    app.pass(MINUTE_MS);
    await app.sweep();
    app.setTime('2027-01-04T12:00:00Z');
    app.control({});
    await app.act(state, 'refund');

    expect(await days(app)).toEqual([
      { code: 'GRACE', gift_day: '2026-12-31', posted_day: '2027-01-01' },
      { code: 'GRACE', gift_day: '2026-12-31', posted_day: '2027-01-04' },
    ]);
  });

  test('totals roll up to the district and area that the assembly had at the time', async ({
    app,
  }) => {
    await app.act(await app.give(app.gift()), 'approve');
    await app.rows(
      "update churches set parent_id = (select id from churches where code = 'EJISU') where code = 'GRACE'",
    );
    await app.act(await app.give(app.gift({ lines: app.lines({ Tithe: 700 }) })), 'approve');
    await app.sweep();
    await app.act(await app.give(app.gift({ lines: app.lines({ Tithe: 30 }) })), 'approve');
    await app.sweep();
    await app.sweep();

    const rolled = await app.rows(`select code, -amount_minor as minor from ledger_rollups r
                                   join churches c on c.id = r.church_id where account = 'giving'`);
    expect(Object.fromEntries(rolled.map(({ code, minor }) => [code, minor]))).toEqual({
      MADINA: 5000,
      ACCRA: 5000,
      EJISU: 730,
      KUMASI: 730,
      HQ: 5730,
    });
  });
});
