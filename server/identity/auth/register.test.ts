import { expect } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import {
  formOf,
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  otherCode,
  outcome,
  PASSWORD,
  photo,
  test,
} from '#server/testing/test-accounts.ts';

const PHONE = '+233551234987';
const EMAIL = 'ama@example.org';

test('a member registers by phone, confirms by code, and signs in however the number is typed', async ({
  app,
  users,
}) => {
  const sent = await ok(
    users.guest.post('auth/register', users.registration({ phone: '055 123 4987' })),
  );
  expect(sent).toEqual({ confirm_phone_token: expect.any(String), sent_to: '055 ••• 987' });
  const { code } = await users.latest(PHONE);
  const device = users.bearing(sent.confirm_phone_token);

  expect(await outcome(device.post('auth/check'))).toBe('invalid_token');
  expect(await outcome(device.post('auth/confirm-email', { code }))).toBe('invalid_token');
  expect(await outcome(device.post('auth/confirm-phone'))).toBe('wrong_code');
  const { user } = await ok(device.post('auth/confirm-phone', { code }));
  expect(user).toMatchObject({
    user_type: 'member',
    status: 'active',
    phone: PHONE,
    church: { code: 'GRACE' },
    meta: { phone_verified: true, email_verified: false },
  });
  expect(await outcome(device.post('auth/confirm-phone', { code }))).toBe('invalid_token');

  for (const typed of ['055 123 4987', PHONE, ' 0551234987 ', '233551234987']) {
    expect((await ok(users.login(typed))).user._id).toBe(user._id);
  }
  expect(
    await app.rows(
      `select consent_version, consented_at is not null as dated, left(password_hash, 10) as hash from accounts where id = '${user._id}'`,
    ),
  ).toEqual([{ consent_version: 1, dated: true, hash: '$argon2id$' }]);
});

test('a form with a photo registers both contacts, and the link with the password confirms once', async ({
  users,
}) => {
  const fields = users.registration({ email: ' Ama@Example.ORG ', phone: PHONE, language: 'fr' });
  await ok(users.guest.post('auth/register', formOf(fields, ['avatar', 'me.jpg', await photo()])));
  const link = users.bearing((await users.latest(EMAIL)).link);

  expect(await outcome(link.post('auth/account/confirmation/resend'))).toBe('invalid_token');
  await ok(link.post('auth/confirm-email', { password: PASSWORD }));
  expect(await outcome(link.post('auth/confirm-email'))).toBe('invalid_token');
  const member = users.sessionOf(await ok(users.login(' AMA@example.org')));
  expect(member.user).toMatchObject({
    language: 'fr',
    avatar_url: expect.any(String),
    meta: { email_verified: true, phone_verified: false },
  });
  expect((await ok(users.login(PHONE))).user._id).toBe(member.id);

  const { confirm_phone_token } = await ok(member.post('auth/request-phone-verification'));
  await ok(
    users.bearing(confirm_phone_token).post('auth/confirm-phone', await users.latest(PHONE)),
  );
  expect((await ok(member.post('auth/check'))).user.meta.phone_verified).toBe(true);
});

test('a bad registration names its field and stores nothing, and sign-ups can be closed', async ({
  app,
  users,
}) => {
  const before = await app.count('accounts');
  for (const [change, code, field] of [
    [{ consent: false }, 'invalid_request', 'consent'],
    [{ consent: undefined }, 'invalid_request', 'consent'],
    [{ name: 'Ama\r\nBcc: x@example.org' }, 'invalid_request', 'name'],
    [{ email: '' }, 'contact_required', 'phone'],
    [{ email: 'ama@' }, 'invalid_email', 'email'],
    [{ phone: '12345' }, 'invalid_phone', 'phone'],
    [{ password: 'alllowercase' }, 'weak_password', 'password'],
    [{ church_id: crypto.randomUUID() }, 'church_not_found', 'church_id'],
  ]) {
    const { body } = await users.guest.post(
      'auth/register',
      users.registration({ email: EMAIL, ...change }),
    );
    expect([body.code, body.details[0].field]).toEqual([code, field]);
  }

  await app.rows("update budgets set used = 1500 where key like 'registrations:%'");
  const unreadable = formOf(users.registration({ email: EMAIL }), ['avatar', 'me.jpg', 'no photo']);
  expect(await outcome(users.guest.post('auth/register', unreadable))).toBe('too_many_tries');

  const admin = await users.signIn('admin');
  await ok(admin.put('admin/settings/general_settings', { allow_sign_ups: false }));
  expect((await ok(users.guest.get('auth/registration/settings'))).allow_sign_ups).toBe(false);
  for (const path of ['auth/register', 'church/auth/register']) {
    expect(
      await outcome(
        users.guest.post(path, users.registration({ phone: PHONE, church_name: 'Zion' })),
      ),
    ).toBe('sign_ups_closed');
  }
  expect(await app.count('accounts')).toBe(before);
});

test('a code runs out by tries and by time, and a new one kills the old, by either channel', async ({
  app,
  users,
}) => {
  const first = await ok(
    users.guest.post('auth/register', users.registration({ email: EMAIL, phone: PHONE })),
  );
  const mailed = await users.latest(EMAIL);
  const byMail = users.bearing(first.confirm_account_token);
  for (let tries = 0; tries < 5; tries += 1) {
    expect(await outcome(byMail.post('auth/confirm-email', { code: otherCode(mailed.code) }))).toBe(
      'wrong_code',
    );
  }
  expect(await outcome(byMail.post('auth/confirm-email', mailed))).toBe('code_spent');

  const second = await ok(byMail.post('auth/account/confirmation/resend', { channel: 'sms' }));
  expect(await outcome(users.bearing(mailed.link).post('auth/confirm-email'))).toBe(
    'invalid_token',
  );
  const texted = await users.latest(PHONE);
  app.pass(10 * MINUTE_MS);
  const bySms = users.bearing(second.confirm_phone_token);
  expect(await outcome(bySms.post('auth/confirm-phone', texted))).toBe('wrong_code');

  const third = await ok(bySms.post('auth/account/confirmation/resend'));
  expect(await outcome(bySms.post('auth/confirm-phone', texted))).toBe('invalid_token');
  const { code } = await users.latest(PHONE);
  const spaced = { code: `${code.slice(0, 3)} ${code.slice(3)}` };
  expect(
    await ok(users.bearing(third.confirm_phone_token).post('auth/confirm-phone', spaced)),
  ).toHaveProperty('access_token');
});

test('signing in unconfirmed sends a new code, five to the hour, until the registration is forgotten', async ({
  app,
  users,
}) => {
  await ok(users.guest.post('auth/register', users.registration({ phone: PHONE })));
  for (let again = 0; again < 4; again += 1) {
    expect(Object.keys(await ok(users.login(PHONE)))).toEqual(['confirm_phone_token', 'sent_to']);
  }
  const { body, headers } = await users.login(PHONE);
  expect([body.code, headers.get('retry-after')]).toEqual(['too_many_tries', '3600']);
  app.pass(HOUR_MS);
  const { confirm_phone_token } = await ok(users.login(PHONE));

  app.pass(DAY_MS);
  expect(
    await outcome(users.bearing(confirm_phone_token).post('auth/account/confirmation/resend')),
  ).toBe('invalid_token');
  app.pass(7 * DAY_MS);
  await app.sweep();
  expect(await users.stored(PHONE, 'Ama Serwaa')).toEqual([]);
});

test('a church registers with a phone, and then meets its gates in order', async ({ users }) => {
  const form = users.registration({ church_id: undefined, church_name: 'Zion Hill', email: EMAIL });
  expect(await outcome(users.guest.post('church/auth/register', form))).toBe('contact_required');
  const sent = await ok(users.guest.post('church/auth/register', { ...form, phone: PHONE }));
  const pastor = users.sessionOf(
    await ok(
      users
        .bearing(sent.confirm_account_token)
        .post('auth/confirm-email', await users.latest(EMAIL)),
    ),
  );
  expect(pastor.user).toMatchObject({
    user_type: 'church',
    church_profile: { name: 'Zion Hill', has_completed_onboarding: false },
  });

  expect(await outcome(pastor.get('member/transactions'))).toBe('phone_not_verified');
  const { confirm_phone_token } = await ok(pastor.post('auth/request-phone-verification'));
  await ok(
    users.bearing(confirm_phone_token).post('auth/confirm-phone', await users.latest(PHONE)),
  );
  expect(await outcome(pastor.get('member/transactions'))).toBe('onboarding_required');
});

test('no reply says whether an address or a number has an account', async ({ users }) => {
  const other = await users.signIn('member2');
  async function probe(field, username) {
    const seen = [];
    async function note(answering) {
      const { status, body } = await answering;
      seen.push([status, body.code, body.message, body.sent_to, Object.keys(body)]);
      return Object.entries(body).find(([key]) => key.endsWith('_token'))?.[1];
    }
    async function guess(token, path) {
      for (let tries = 0; tries < 6; tries += 1)
        await note(users.bearing(token).post(path, { code: 'wrong' }));
    }
    const { guest } = users;
    await note(users.login(username, NEW_PASSWORD));
    await guess(
      await note(guest.post('auth/member/request-password-reset', { username })),
      'auth/check-password-reset-token',
    );
    await guess(
      await note(
        guest.post(
          'auth/register',
          users.registration({ [field]: username, password: NEW_PASSWORD }),
        ),
      ),
      `auth/confirm-${field}`,
    );
    await note(users.login(username, NEW_PASSWORD));
    await guess(
      await note(other.put('auth/profile', { [field]: username, password: PASSWORD })),
      `auth/confirm-${field}`,
    );
    return seen;
  }

  // Each pair has the same mask.
  expect(await probe('email', MEMBER_EMAIL)).toEqual(await probe('email', 'memory@example.org'));
  expect(await probe('phone', MEMBER_PHONE)).toEqual(await probe('phone', '+233240009000'));

  const told = await users.inbox(MEMBER_PHONE);
  expect(told.filter((text) => text.includes('already have an account'))).toHaveLength(3);
  expect(told.filter((text) => text.includes('confirmation code'))).toEqual([]);
  expect((await ok(users.login(MEMBER_EMAIL))).user.status).toBe('active');
});
