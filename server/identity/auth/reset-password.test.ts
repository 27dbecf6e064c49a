import { expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
  test,
} from '#server/testing/test-accounts.ts';

const CHECK = 'auth/check-password-reset-token';
const setWith = (users, token, password = NEW_PASSWORD) =>
  outcome(users.bearing(token).post('auth/reset-password', { password }));

async function askFor(users, username) {
  const { password_reset_token } = await ok(
    users.guest.post('auth/member/request-password-reset', { username }),
  );
  return { token: password_reset_token, ...(await users.latest(username)) };
}

test('a mailed link resets once, ends every session and every other link, and leaves no secret stored', async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  const earlier = await askFor(users, MEMBER_EMAIL);
  const { token, link } = await askFor(users, MEMBER_EMAIL);
  expect(await users.stored(token, link)).toEqual([]);
  expect(await app.rows('select distinct status, text, html from messages')).toEqual([
    { status: 'sent', text: '', html: null },
  ]);

  expect(await setWith(users, token)).toBe('invalid_token');
  expect(await ok(users.bearing(link).post(CHECK))).toEqual({ password_reset_token: link });
  expect(await setWith(users, link, 'short')).toBe('weak_password');
  expect(await setWith(users, link)).toBe('ok');

  for (const used of [link, earlier.link]) expect(await setWith(users, used)).toBe('invalid_token');
  expect(await outcome(member.post('auth/check'))).toBe('invalid_token');
  expect(await outcome(users.login(MEMBER_EMAIL))).toBe('invalid_credentials');
  expect(await outcome(users.login(MEMBER_EMAIL, NEW_PASSWORD))).toBe('ok');
  expect((await users.inbox(MEMBER_EMAIL)).at(-1)).toContain('Your password was changed');
});

test('a code by SMS resets once, for its own account alone, and every step runs out', async ({
  app,
  users,
}) => {
  const { link } = await askFor(users, MEMBER_EMAIL);
  const late = await askFor(users, MEMBER_PHONE);
  const allowed = await ok(users.bearing(late.token).post(CHECK, late));
  app.pass(15 * MINUTE_MS);
  expect(await setWith(users, allowed.password_reset_token)).toBe('invalid_token');
  app.pass(HOUR_MS);
  expect(await outcome(users.bearing(link).post(CHECK))).toBe('invalid_token');

  const { token, code } = await askFor(users, MEMBER_PHONE);
  const decoy = await askFor(users, '+233240009000');
  expect(decoy.code).toBeUndefined();
  expect(await outcome(users.bearing(decoy.token).post(CHECK, { code }))).toBe('wrong_code');
  const { password_reset_token } = await ok(users.bearing(token).post(CHECK, { code }));
  expect(await outcome(users.bearing(token).post(CHECK, { code }))).toBe('invalid_token');
  expect(await setWith(users, password_reset_token)).toBe('ok');
  expect(await outcome(users.login(MEMBER_PHONE, NEW_PASSWORD))).toBe('ok');
});

test('asking for new codes buys no more than fifteen guesses in an hour', async ({ users }) => {
  for (let round = 0; round < 3; round += 1) {
    const { token } = await askFor(users, MEMBER_PHONE);
    for (let tries = 0; tries < 5; tries += 1)
      expect(await outcome(users.bearing(token).post(CHECK, { code: 'wrong' }))).toBe('wrong_code');
  }
  const last = await askFor(users, MEMBER_PHONE);
  expect(await outcome(users.bearing(last.token).post(CHECK, last))).toBe('too_many_tries');
});

test('a reset never skips the authenticator, not even one that began before it was set up', async ({
  users,
}) => {
  const before = await askFor(users, MEMBER_EMAIL);
  const { secret } = await users.turnOnMfa(await users.signIn('member'), 'app');
  expect(await setWith(users, before.link)).toBe('invalid_token');

  const { link } = await askFor(users, MEMBER_EMAIL);
  const asked = await ok(users.bearing(link).post(CHECK));
  expect(asked).toEqual({ mfa_method: 'app', mfa_password_reset_token: expect.any(String) });
  for (const token of [link, asked.mfa_password_reset_token])
    expect(await setWith(users, token)).toBe('invalid_token');

  const step = users.bearing(asked.mfa_password_reset_token);
  const code = users.appCode(secret);
  expect(await outcome(step.post('mfa/authenticate', { code }))).toBe('invalid_token');
  const { password_reset_token } = await ok(
    step.post('mfa/verify-password-reset-request', { code }),
  );
  expect(await setWith(users, password_reset_token)).toBe('ok');
  expect(await ok(users.login(MEMBER_EMAIL, NEW_PASSWORD))).toHaveProperty('mfa_access_token');
});

test.for([
  ['sms', MEMBER_PHONE, MEMBER_EMAIL],
  ['email', MEMBER_EMAIL, MEMBER_PHONE],
])(
  'with MFA by %s, a reset never uses one channel for both steps',
  async ([method, same, other], { users }) => {
    const { recovery_codes } = await users.turnOnMfa(await users.signIn('member'), method);
    const verify = (asked, code) =>
      outcome(
        users
          .bearing(asked.mfa_password_reset_token)
          .post('auth/mfa/verify-password-reset-request', { code }),
      );

    const first = await askFor(users, same);
    const sent = (await users.inbox(same)).length;
    const alone = await ok(users.bearing(first.token).post(CHECK, first));
    expect(alone.mfa_method).toBe('recovery');
    expect(
      await outcome(users.bearing(alone.mfa_password_reset_token).post('auth/mfa/otp/resend')),
    ).toBe('channel_unavailable');
    expect(await users.inbox(same)).toHaveLength(sent);
    expect([await verify(alone, first.code), await verify(alone, recovery_codes[0])]).toEqual([
      'wrong_code',
      'ok',
    ]);

    const second = await askFor(users, other);
    const both = await ok(users.bearing(second.token).post(CHECK, second));
    expect(both.mfa_method).toBe(method);
    expect(await verify(both, (await users.latest(same)).code)).toBe('ok');
  },
);

test('an expired password must be changed, under the rules in force, which ends other sessions', async ({
  app,
  users,
}) => {
  const admin = await users.signIn('admin');
  await ok(admin.put('admin/settings/security_settings', { password_expiry_days: 30 }));
  await ok(admin.put('admin/settings/password_complexity_settings', { minimum_length: 13 }));
  const forced = await users.signIn('member2');
  await ok(admin.post(`admin/users/${forced.id}/password/expire`));
  expect(await outcome(forced.get('member/transactions'))).toBe('password_expired');
  await ok(
    forced.post('auth/password/change', { current_password: PASSWORD, password: NEW_PASSWORD }),
  );
  expect(await outcome(forced.get('member/transactions'))).toBe('ok');

  app.pass(30 * DAY_MS);
  const [here, there] = [await users.signIn('member'), await users.signIn('member')];
  expect(here.user.password_expired).toBe(true);
  const change = (current_password, password) =>
    outcome(here.post('auth/password/change', { current_password, password }));
  expect(await change('wrong', NEW_PASSWORD)).toBe('wrong_password');
  expect(await change(PASSWORD, PASSWORD)).toBe('same_password');
  expect(await change(PASSWORD, 'Twelve#Char1')).toBe('weak_password');
  expect(await change(PASSWORD, 'Cafe\u0301#Au1Lait!')).toBe('ok');
  expect(await outcome(here.get('member/transactions'))).toBe('ok');
  expect(await outcome(there.post('auth/check'))).toBe('invalid_token');
  expect(await outcome(users.login(MEMBER_EMAIL, 'Caf\u00E9#Au1Lait!'))).toBe('ok');
});
