import { expect } from 'vitest';
import { HOUR_MS } from '#common/platform/durations.ts';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  otherCode,
  outcome,
  PASSWORD,
} from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-church.ts';

const EMAIL = 'ama@example.org';
const PHONE = '+233551230000';
const DEVICE = { device_secret: 'the-secret-of-her-own-phone' };

test('by default admins and staff who can move money need MFA, and other users do not', async ({
  app,
  users,
}) => {
  await app.rows(`delete from settings where name = 'security_settings'`);
  const gateOf = async (role) => outcome((await users.signIn(role)).get('auth/sessions'));
  expect(await Promise.all(['admin', 'grace', 'counter', 'member'].map(gateOf))).toEqual([
    'mfa_required',
    'mfa_required',
    'ok',
    'ok',
  ]);

  await app.rows(`update accounts set phone_confirmed = false where email = 'bethel@example.org'`);
  expect(
    await outcome((await users.signIn('bethel')).post('auth/request-phone-verification')),
  ).toBe('ok');
  const grace = await users.signIn('grace');
  await users.turnOnMfa(grace, 'app');
  expect(await outcome(grace.get('church/transactions'))).toBe('ok');
});

test('moving the contact that MFA codes go to takes one of those codes', async ({ users }) => {
  const member = await users.signIn('member');
  const move = (second_step?) =>
    member.put('auth/profile', { phone: PHONE, password: PASSWORD, second_step });
  const early = await ok(move());
  await users.turnOnMfa(member, 'sms');
  expect(
    await outcome(
      users
        .bearing(early.confirm_phone_token)
        .post('auth/confirm-phone', await users.latest(PHONE)),
    ),
  ).toBe('invalid_token');

  expect([
    await outcome(move()),
    await outcome(move({ token: 'made-up', code: '123456' })),
  ]).toEqual(['second_step_needed', 'second_step_needed']);
  const token = (await ok(member.post('auth/mfa/deactivate-request'))).mfa_deactivation_token;
  const { code } = await users.latest(MEMBER_PHONE);
  expect([
    await outcome(move({ token, code: otherCode(code) })),
    await outcome(move({ token, code })),
  ]).toEqual(['wrong_code', 'ok']);
});

test('a link confirms nothing without the device that asked for it, or the password', async ({
  app,
  users,
}) => {
  const { confirm_account_token } = await ok(
    users.guest.post('auth/register', users.registration({ email: EMAIL })),
  );
  const open = async (to, body) =>
    outcome(users.bearing((await users.latest(to)).link).post('auth/confirm-email', body));
  for (const body of [{}, { device_token: 'another' }, { password: NEW_PASSWORD }])
    expect(await open(EMAIL, body)).toBe('wrong_password');
  expect(await app.count(`accounts where email = '${EMAIL}' and email_confirmed`)).toBe(0);
  expect(await open(EMAIL, { device_token: confirm_account_token })).toBe('ok');

  const email = 'someone.else@example.org';
  await ok((await users.signIn('member')).put('auth/profile', { email, password: PASSWORD }));
  expect([await open(email, {}), await open(email, { password: PASSWORD })]).toEqual([
    'wrong_password',
    'ok',
  ]);
});

test("others' wrong passwords do not shut a known device out, and it has ten tries of its own", async ({
  users,
}) => {
  const stranger = { device_secret: 'the-secret-of-another-phone' };
  await ok(users.login(MEMBER_EMAIL, PASSWORD, DEVICE));
  await ok(users.login('member2@example.org', PASSWORD, stranger));
  const guessTenTimes = async (device) => {
    for (let tries = 0; tries < 10; tries += 1) await users.login(MEMBER_EMAIL, 'wrong', device);
  };
  await guessTenTimes(stranger);
  expect([
    await outcome(users.login(MEMBER_EMAIL, PASSWORD, stranger)),
    await outcome(users.login(MEMBER_EMAIL, PASSWORD, DEVICE)),
  ]).toEqual(['too_many_tries', 'ok']);
  await guessTenTimes(DEVICE);
  expect(await outcome(users.login(MEMBER_EMAIL, PASSWORD, DEVICE))).toBe('too_many_tries');
});

test('someone who registers stays signed in if they asked to, after a new code too', async ({
  users,
}) => {
  const first = await ok(
    users.guest.post('auth/register', users.registration({ phone: PHONE, keep_signed_in: true })),
  );
  const sent = await ok(
    users.bearing(first.confirm_phone_token).post('auth/account/confirmation/resend'),
  );
  const { session } = await ok(
    users.bearing(sent.confirm_phone_token).post('auth/confirm-phone', await users.latest(PHONE)),
  );
  expect(session.keep_signed_in).toBe(true);
});

test('a reset by SMS says what it will remove before the password is set, and offers the email', async ({
  users,
  office,
}) => {
  const member = office.as('member');
  await member.saveCard();
  await member.plan();
  const { password_reset_token } = await ok(
    users.guest.post('auth/member/request-password-reset', { username: MEMBER_PHONE }),
  );
  const { removes } = await ok(
    users
      .bearing(password_reset_token)
      .post('auth/check-password-reset-token', await users.latest(MEMBER_PHONE)),
  );
  expect(removes).toEqual({
    cards: 1,
    recurring_offerings: 1,
    email: 'mem•••@exam•••',
  });
});

test('a number that is not confirmed is told why it gets no reset code', async ({ app, users }) => {
  await app.rows(`update accounts set phone_confirmed = false`);
  await ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_PHONE }));
  expect(await users.inbox(MEMBER_PHONE)).toEqual([expect.stringMatching(/not confirmed.*email/)]);
});

test('MFA is not on, nor are new recovery codes in force, until the codes are kept', async ({
  users,
}) => {
  const member = await users.signIn('member');
  const step = (token, path, code) =>
    users.bearing(token).post(`auth/mfa/${path}`, { code, until_kept: true });
  const keep = (token, code) =>
    outcome(users.bearing(token).post('auth/mfa/recovery-codes/keep', { code }));
  const { mfa_access_token: token } = await ok(
    member.post('auth/mfa/enroll', { method: 'sms', password: PASSWORD }),
  );
  const { code } = await users.latest(MEMBER_PHONE);
  const lost = (await ok(step(token, 'activate', code))).recovery_codes;
  expect((await ok(member.post('auth/check'))).user.mfa_conf).toBeNull();
  const seen = (await ok(step(token, 'activate', code))).recovery_codes;
  expect([
    await keep(token, lost[0]),
    await keep(token, seen[0]),
    await keep(token, seen[0]),
  ]).toEqual(['wrong_code', 'ok', 'ok']);
  expect((await ok(member.post('auth/check'))).user.mfa_conf).toEqual({
    method: 'sms',
    recovery_codes_left: 10,
  });

  const signInWith = async (recovery) =>
    outcome(
      users
        .bearing((await ok(users.login(MEMBER_EMAIL))).mfa_access_token)
        .post('auth/mfa/authenticate', { code: recovery }),
    );
  const change = (await ok(member.post('auth/mfa/deactivate-request'))).mfa_deactivation_token;
  const renewed = (await ok(step(change, 'recovery-codes', seen[0]))).recovery_codes;
  expect([await signInWith(renewed[0]), await signInWith(seen[1])]).toEqual(['wrong_code', 'ok']);
  expect(await keep(change, renewed[0])).toBe('ok');
  expect([await signInWith(seen[2]), await signInWith(renewed[0])]).toEqual(['wrong_code', 'ok']);
});

test('wrong authenticator codes do not bar a recovery code', async ({ users }) => {
  const { secret, recovery_codes } = await users.turnOnMfa(await users.signIn('member'), 'app');
  let attempt;
  for (let round = 0; round < 3; round += 1) {
    const device = users.bearing((await ok(users.login(MEMBER_EMAIL))).mfa_access_token);
    attempt = (code) => outcome(device.post('auth/mfa/authenticate', { code }));
    for (let tries = 0; tries < 5; tries += 1) await attempt(otherCode(users.appCode(secret)));
  }
  expect([await attempt(users.appCode(secret)), await attempt(recovery_codes[0])]).toEqual([
    'code_spent',
    'ok',
  ]);
});

test('a copied refresh token ends its session however old it is', async ({ app, users }) => {
  const refresh = ({ refresh_token }) => users.guest.post('auth/refresh', { refresh_token });
  const copied = await users.signIn('member');
  let pair = copied;
  for (let hours = 0; hours < 3; hours += 1) {
    app.pass(HOUR_MS);
    pair = await ok(refresh(pair));
  }
  // The session's id alone, which a list of devices shows, ends nothing.
  const guessed = { refresh_token: `${pair.refresh_token.split('.')[0]}.x.y` };
  expect(await outcome(refresh(guessed))).toBe('invalid_token');
  pair = await ok(refresh(pair));
  expect([await outcome(refresh(copied)), await outcome(refresh(pair))]).toEqual([
    'invalid_token',
    'invalid_token',
  ]);
});
