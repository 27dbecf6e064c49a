import { expect } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { test as churchTest } from '#server/testing/test-church.ts';
import {
  BY_SAVED_CARD,
  cardCharges,
  historyOf,
  liveUntil,
  test,
} from '#server/testing/test-member.ts';

for (const [charges, words] of [
  ['invalid_key', 'Invalid key'],
  ['currency_not_supported', 'Currency not supported by merchant'],
  ['invalid_subaccount', 'Invalid Subaccount.'],
]) {
  test(`"${words}" pauses no recurring offering: its gift waits, and admins are told once`, async ({
    app,
    member,
    users,
  }) => {
    await member.saveCard();
    const plans = [await member.plan(), await member.plan({ lines: app.lines({ Tithe: 700 }) })];
    app.control({ charges });
    await liveUntil(app, '2027-01-10T09:30Z');
    app.pass(HOUR_MS);
    await app.sweep();
    expect(
      await app.rows(
        "select values->>'text' as text from notifications where kind = 'gateway_refusing'",
      ),
    ).toContainEqual({ text: words });
    expect(
      (await users.inbox('admin@example.org')).filter((mail) => mail.includes('refusing')),
    ).toHaveLength(1);

    app.control({});
    app.pass(HOUR_MS);
    await app.sweep();
    expect(cardCharges(app)).toHaveLength(2);
    for (const plan of plans)
      expect(await member.read(plan)).toMatchObject({
        status: 'active',
        history: [{ outcome: 'success' }],
      });
  });
}

for (const [savedCards, reason, then] of [
  ['revoked', 'card_unusable', { status: 'paused', problem: 'declined' }],
  ['expired', 'card_expired', { status: 'paused', problem: 'card_expired' }],
  ['bank_error', 'bank_unavailable', { status: 'active' }],
] as const) {
  test(`a card that fails as ${reason} leaves its recurring offering ${then.status}`, async ({
    app,
    member,
  }) => {
    await member.saveCard();
    const plan = await member.plan();
    app.control({ savedCards });
    expect(await member.give({ method: BY_SAVED_CARD })).toMatchObject({
      status: 'failed',
      reason,
    });
    await liveUntil(app, '2027-01-16T00:00Z');
    const after = await member.read(plan);
    expect(after).toMatchObject(then);
    expect(historyOf(after)).toEqual(['2027-01-10 failed']);
  });
}

test('a charge that the gateway calls a timeout has failed, and can be tried again at once', async ({
  app,
}) => {
  const request = app.gift();
  app.control({ charges: 'timeout' });
  expect(await app.give(request)).toMatchObject({
    status: 'failed',
    reason: 'timed_out',
    next_step: 'try_again',
  });
  app.control({});
  expect(await app.give({ ...request, attempt: 2 })).toMatchObject({ status: 'pending' });
});

churchTest(
  'a dispute that is archived with no decision is closed, and the gift can be refunded',
  async ({ app, office }) => {
    const gift = await office.paid();
    await app.act(gift, 'dispute');
    await office.moveLatest('disputes', 'archive');
    app.pass(11 * MINUTE_MS);
    await app.sweep();
    expect(await office.as('grace').list('church/disputes')).toMatchObject([{ status: 'closed' }]);
    await office.refunded('grace', gift, 1000);
  },
);
