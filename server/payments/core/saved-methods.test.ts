import { expect } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import {
  BY_CHECKOUT,
  BY_SAVED_CARD,
  cardCharges,
  DECLINED_CARD,
  MASTERCARD,
  payOnPage,
  test,
} from '#server/testing/test-member.ts';

test('a card or wallet is saved only when it pays and its owner asked, and only once', async ({
  app,
  users,
  member,
}) => {
  await payOnPage(app, await member.give({ method: BY_CHECKOUT }));
  await app.act(await member.give(), 'approve');
  await app.act(await member.give({ save_method: true }), 'decline');
  const declined = await member.give({ method: BY_CHECKOUT, save_method: true });
  await payOnPage(app, declined, DECLINED_CARD);
  app.pass(MINUTE_MS);
  expect((await app.verify(declined)).status).toBe('failed');
  expect(await member.methods()).toEqual([]);

  // Whoever takes these up from their links is not the member who consented.
  const retried = await ok(app.byLink(declined, 'pay', { attempt: 2 }));
  await payOnPage(app, retried);
  const resting = await member.give({ save_method: true, giver_present: false });
  await app.act(await ok(app.byLink(resting, 'pay')), 'approve');
  expect([await app.statusOf(retried), await app.statusOf(resting)]).toEqual([
    'success',
    'success',
  ]);
  expect(await member.methods()).toEqual([]);

  const card = await member.saveCard();
  app.pass(MINUTE_MS);
  await app.act(await member.give({ save_method: true }), 'approve');
  app.pass(MINUTE_MS);
  await member.saveCard();
  expect(await member.methods()).toEqual([
    {
      _id: card._id,
      kind: 'card',
      label: 'Visa ••• 4081',
      exp_month: 12,
      exp_year: 2030,
      expired: false,
    },
    { _id: expect.any(String), kind: 'mobile_money', phone: '+233551234987', network: 'mtn' },
  ]);
  expect(await users.stored('4084084084084081')).toEqual([]);
});

test('a link never charges a saved card', async ({ app, member }) => {
  await member.saveCard();
  const pay = ({ reference }, body?) => app.byLink({ reference }, 'pay', body);
  const stale = { method: BY_SAVED_CARD, giver_present: false, tapped_at: '2027-01-01T09:00:00Z' };
  const resting = await member.give(stale);
  expect(await outcome(pay(resting, { method: BY_SAVED_CARD }))).toBe('invalid_request');
  expect((await ok(pay(resting))).next_step).toBe('open_checkout');
  const asGuest = app.post('give/initialize', app.gift({ method: BY_SAVED_CARD }));
  expect(await outcome(asGuest)).toBe('sign_in_required');

  app.control({ savedCards: 'decline' });
  const declined = await member.give({ method: BY_SAVED_CARD });
  app.control({});
  expect((await ok(pay(declined, { attempt: 2 }))).next_step).toBe('open_checkout');
  await app.sweep();
  expect(cardCharges(app)).toMatchObject([{ status: 'failed' }]);
});

test('a saved card is charged with nobody there, unless the tap was over 24 hours ago', async ({
  app,
  users,
  member,
}) => {
  await member.saveCard();
  const absent = { method: BY_SAVED_CARD, giver_present: false };
  const recent = await member.give({ ...absent, tapped_at: '2027-01-02T09:42:00Z' });
  expect(recent.status).toBe('success');

  const request = app.gift({ ...absent, tapped_at: '2027-01-02T09:40:00Z' });
  const stale = await ok(member.post('give/initialize', request));
  expect([stale.status, stale.automatic]).toEqual(['awaiting_giver', undefined]);
  app.pass(MINUTE_MS);
  await app.sweep();
  await ok(member.post('give/initialize', request));
  expect(cardCharges(app)).toHaveLength(1);
  expect((await users.inbox(MEMBER_PHONE)).at(-1)).toContain(`/give/${stale.reference}`);

  const tapped = await ok(member.post('give/initialize', { ...request, giver_present: true }));
  expect(tapped.status).toBe('success');
});

test('a saved card pays once, with no further request, however the gateway first fails', async ({
  app,
  member,
}) => {
  await member.saveCard();
  for (const kind of ['rate_limit', 'error', 'drop_request', 'drop_reply', 'error_after']) {
    app.control({ webhooks: 'lose', faults: [{ kind, path: 'charge_authorization' }] });
    const state = await member.give({ method: BY_SAVED_CARD });
    expect(state.status, kind).not.toBe('success');
    for (let round = 0; round < 2; round += 1) {
      app.pass(MINUTE_MS);
      await app.sweep();
    }
    expect(await app.statusOf(state), kind).toBe('success');
  }
  expect(cardCharges(app)).toHaveLength(5);
  expect(await member.notices('gift_waiting')).toEqual([]);
});

test('a gift that waits for the gateway is not charged once it is cancelled, its card is removed or a day has passed', async ({
  app,
  member,
}) => {
  const [kept, removed] = [await member.saveCard(), await member.saveCard(MASTERCARD)];
  async function waiting({ _id }) {
    app.control({ faults: [{ kind: 'rate_limit', path: 'charge_authorization' }] });
    const state = await member.give({ method: { ...BY_SAVED_CARD, card_id: _id } });
    app.control({});
    expect(state).toMatchObject({ status: 'awaiting_giver', automatic: true });
    return state;
  }
  const [cancelled, cardless] = [await waiting(kept), await waiting(removed)];
  await ok(app.byLink(cancelled, 'cancel'));
  await ok(member.send('DELETE', `member/payment-methods/${removed._id}`));
  app.pass(MINUTE_MS);
  await app.sweep();
  expect(await app.verify(cardless)).toMatchObject({ status: 'failed', reason: 'card_unusable' });
  expect(await member.notices('gift_failed')).toHaveLength(1);

  const overdue = await waiting(kept);
  app.pass(25 * HOUR_MS);
  await app.sweep();
  expect(cardCharges(app)).toEqual([]);
  expect(await member.notices('gift_waiting')).toMatchObject([
    { link: `/give/${overdue.reference}` },
  ]);
});
