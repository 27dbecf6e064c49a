import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  ok,
  outcome,
  PASSWORD,
  test,
} from '#server/testing/test-accounts.ts';

async function signInWith(users, code) {
  const { mfa_access_token } = await ok(users.login(MEMBER_EMAIL));
  return outcome(users.bearing(mfa_access_token).post('auth/mfa/authenticate', { code }));
}

test('an authenticator is on only once proved, and none of its codes works twice', async ({
  app,
  users,
}) => {
  const [member, elsewhere] = [await users.signIn('member'), await users.signIn('member')];
  const enroll = (password) => member.post('auth/mfa/enroll', { method: 'app', password });
  expect(await outcome(enroll('wrong'))).toBe('wrong_password');
  const { mfa_access_token, secret, otpauth_url } = await ok(enroll(PASSWORD));
  expect(new URL(otpauth_url).searchParams.get('secret')).toBe(secret);
  expect(await ok(users.login(MEMBER_EMAIL))).toHaveProperty('access_token');

  const activate = (code) => users.bearing(mfa_access_token).post('auth/mfa/activate', { code });
  expect(await outcome(activate('wrong'))).toBe('wrong_code');
  const { recovery_codes } = await ok(activate(users.appCode(secret)));
  expect(
    await users.stored(secret, ...recovery_codes.map((code) => code.replaceAll('-', ''))),
  ).toEqual([]);
  expect((await ok(member.post('auth/check'))).user.mfa_conf).toEqual({
    method: 'app',
    recovery_codes_left: 10,
  });
  expect(await outcome(elsewhere.post('auth/check'))).toBe('invalid_token');
  expect(await outcome(enroll(PASSWORD))).toBe('mfa_already_on');

  const asked = await ok(users.login(MEMBER_EMAIL));
  expect(asked).toEqual({ mfa_method: 'app', mfa_access_token: expect.any(String) });
  expect(await outcome(users.bearing(asked.mfa_access_token).post('auth/check'))).toBe(
    'invalid_token',
  );
  expect(await signInWith(users, users.appCode(secret))).toBe('wrong_code');
  app.pass(MINUTE_MS);
  const stale = users.appCode(secret);
  app.pass(2 * MINUTE_MS);
  expect(await signInWith(users, stale)).toBe('wrong_code');
  expect(await signInWith(users, users.appCode(secret))).toBe('ok');
  expect(await signInWith(users, users.appCode(secret))).toBe('wrong_code');
});

test.for([
  ['sms', MEMBER_PHONE],
  ['email', MEMBER_EMAIL],
])(
  'MFA by %s sends a code for each sign-in, and is turned off by proving one',
  async ([method, to], { users }) => {
    const member = await users.signIn('member');
    await users.turnOnMfa(member, method);
    const asked = await ok(users.login(MEMBER_EMAIL, PASSWORD, { keep_signed_in: true }));
    expect(asked).toMatchObject({ mfa_method: method, sent_to: expect.stringContaining('•••') });
    const step = users.bearing(asked.mfa_access_token);
    const old = await users.latest(to);
    await ok(step.post('auth/mfa/otp/resend'));
    const fresh = await users.latest(to);
    expect(await outcome(step.post('auth/mfa/authenticate', old))).toBe('wrong_code');
    expect(await outcome(step.post('auth/mfa/deactivate', fresh))).toBe('invalid_token');
    expect((await ok(step.post('auth/mfa/authenticate', fresh))).session.keep_signed_in).toBe(true);
    expect(await outcome(step.post('auth/mfa/authenticate', fresh))).toBe('invalid_token');

    const change = users.bearing(
      (await ok(member.post('auth/mfa/deactivate-request'))).mfa_deactivation_token,
    );
    expect(await outcome(change.post('auth/mfa/deactivate', fresh))).toBe('wrong_code');
    await ok(change.post('auth/mfa/deactivate', await users.latest(to)));
    expect((await ok(users.login(MEMBER_EMAIL))).user.mfa_conf).toBeNull();
    expect(await outcome(member.post('auth/mfa/deactivate-request'))).toBe('mfa_not_on');
  },
);

test('a recovery code works once, however typed, and renewing them kills the rest', async ({
  users,
}) => {
  const member = await users.signIn('member');
  const [first, second, third] = (await users.turnOnMfa(member, 'app')).recovery_codes;
  expect(await signInWith(users, first.toLowerCase().replaceAll('-', ' '))).toBe('ok');
  expect(await signInWith(users, first)).toBe('wrong_code');
  expect((await users.inbox(MEMBER_EMAIL)).join('')).toContain('A recovery code was used');

  const { mfa_deactivation_token } = await ok(member.post('auth/mfa/deactivate-request'));
  const renewed = await ok(
    users.bearing(mfa_deactivation_token).post('auth/mfa/recovery-codes', { code: second }),
  );
  expect(await signInWith(users, third)).toBe('wrong_code');
  expect(await signInWith(users, renewed.recovery_codes[0])).toBe('ok');
  expect((await ok(member.post('auth/check'))).user.mfa_conf.recovery_codes_left).toBe(9);
});

test('an admin who is made to set up MFA can do so, and codes go only to a confirmed contact', async ({
  users,
}) => {
  const admin = await users.signIn('admin');
  const invited = await users.addAdmin(admin, 'agent', ['support_agent']);
  await ok(admin.put('admin/settings/security_settings', { require_admin_mfa: true }));
  expect(await outcome(invited.get('admin/support-tickets'))).toBe('mfa_required');
  expect(
    await outcome(invited.post('admin/auth/mfa/enroll', { method: 'sms', password: PASSWORD })),
  ).toBe('contact_not_confirmed');
  await users.turnOnMfa(invited, 'app');
  expect(await outcome(invited.get('admin/support-tickets'))).toBe('ok');
});
