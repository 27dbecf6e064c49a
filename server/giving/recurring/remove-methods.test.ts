import { expect } from 'vitest';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
} from '#server/testing/test-accounts.ts';
import {
  BY_SAVED_CARD,
  BY_WALLET,
  cardCharges,
  liveUntil,
  MASTERCARD,
  test,
} from '#server/testing/test-member.ts';

test('removing a card erases its token and pauses only the plans that need it', async ({
  app,
  users,
  member,
}) => {
  const [removed, kept] = [await member.saveCard(), await member.saveCard(MASTERCARD)];
  const planOn = ({ _id }) => member.plan({ method: { ...BY_SAVED_CARD, card_id: _id } });
  const plan = await planOn(removed);
  await planOn(kept);
  const token = `AUTH_sandbox${app.world.transactions[0].id}`;
  expect(await users.stored(token)).toHaveLength(1);

  await ok(member.send('DELETE', `member/payment-methods/${removed._id}`));
  expect(await users.stored(token)).toEqual([]);
  expect(await member.methods()).toEqual([kept]);
  expect(await member.read(plan)).toMatchObject({ status: 'paused', problem: 'card_removed' });
  expect(await outcome(member.ask(plan, 'resume'))).toBe('card_not_found');
  await liveUntil(app, '2027-01-11T00:00Z');
  expect(cardCharges(app)).toMatchObject([{ cardNumber: MASTERCARD }]);
});

test.for([
  ['SMS alone', 'removes', MEMBER_PHONE, false],
  ['email', 'keeps', MEMBER_EMAIL, false],
  ['SMS and a second step', 'keeps', MEMBER_PHONE, true],
])('a reset by %s %s saved cards', async ([, effect, username, mfa], { app, users, member }) => {
  await member.saveCard();
  await app.act(await member.give({ save_method: true }), 'approve');
  await member.plan();
  const second = mfa && (await users.turnOnMfa(await users.signIn('member'), 'app'));
  const step = (token, path, body) => ok(users.bearing(token).post(`auth/${path}`, body));

  const asked = await step(undefined, 'member/request-password-reset', { username });
  const { code } = await users.latest(username);
  let next = await step(asked.password_reset_token, 'check-password-reset-token', { code });
  if (second) {
    next = await step(next.mfa_password_reset_token, 'mfa/verify-password-reset-request', {
      code: users.appCode(second.secret),
    });
  }
  await step(next.password_reset_token, 'reset-password', { password: NEW_PASSWORD });

  await liveUntil(app, '2027-01-11T00:00Z');
  const cards = effect === 'keeps' ? 1 : 0;
  expect(await app.count('saved_methods where card is not null')).toBe(cards);
  expect(await app.count('saved_methods where wallet is not null')).toBe(1);
  expect(cardCharges(app)).toHaveLength(cards);
});

test('closing an account ends its plans, and leaves no token, number or note', async ({
  app,
  users,
  member,
}) => {
  await member.saveCard();
  await app.act(await member.give({ save_method: true }), 'approve');
  await member.plan({ note: 'For Maame' });
  await member.plan({ note: 'For Maame', method: BY_WALLET, end_day: '2027-01-10' });
  app.control({ savedCards: 'decline' });
  await liveUntil(app, '2027-01-11T00:00Z');
  const traces = ['AUTH_sandbox', 'SIG_sandbox', '••• 4081', '551234987', 'Maame', MEMBER_EMAIL];
  expect(await users.stored(...traces)).not.toEqual([]);

  await ok(member.post('auth/account/close', { password: PASSWORD }));
  await liveUntil(app, '2027-01-25T00:00Z');
  expect(await users.stored(...traces)).toEqual([]);
  expect(await app.count('notifications where must_reach')).toBe(0);
  expect(cardCharges(app)).toHaveLength(1);
});
