import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import {
  BY_CHECKOUT,
  BY_SAVED_CARD,
  BY_WALLET,
  payOnPage,
  test,
} from '#server/testing/test-member.ts';

test('a checkout page that saves its card is told only to its member', async ({
  app,
  member,
  other,
}) => {
  const own = await member.give({ method: BY_CHECKOUT, recurring: { frequency: 'weekly' } });
  const verify = `give/verify?reference=${own.reference}`;
  for (const asking of [app.get(verify), other.get(verify), app.byLink(own, 'pay')]) {
    expect(await ok(asking)).not.toHaveProperty('authorization_url');
  }
  expect((await ok(member.get(verify))).authorization_url).toBe(own.authorization_url);
  await payOnPage(app, own);
  expect(await member.methods()).toHaveLength(1);
});

test('the wallet of someone who pays by link is neither shown to the member nor given their plan', async ({
  app,
  member,
}) => {
  const { reference, gift } = await member.give({
    method: BY_WALLET,
    giver_present: false,
    recurring: { frequency: 'weekly' },
  });
  const method = { kind: 'mobile_money', phone: '0249990001' };
  await app.act(await ok(app.byLink({ reference }, 'pay', { method })), 'approve');

  expect(await member.read({ _id: gift.recurring_id })).toMatchObject({
    status: 'active',
    method: { phone: '+233551234987' },
  });
  expect(JSON.stringify(await ok(member.get('member/transactions')))).not.toContain('249990001');
});

test('cancelling a plan that is still starting also stops its first gift', async ({
  app,
  member,
}) => {
  await member.saveCard();
  app.control({ faults: [{ kind: 'rate_limit', path: 'charge_authorization' }] });
  const state = await member.give({ method: BY_SAVED_CARD, recurring: { frequency: 'weekly' } });
  expect(state).toMatchObject({ status: 'awaiting_giver', automatic: true });

  await ok(member.ask({ _id: state.gift.recurring_id }, 'cancel'));
  app.pass(120_000);
  await app.sweep();
  expect(await app.statusOf(state)).toBe('cancelled');
  expect(app.world.transactions).toHaveLength(1);
});
