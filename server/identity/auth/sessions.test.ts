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

const refresh = (users, { refresh_token }) => users.guest.post('auth/refresh', { refresh_token });
const check = (users, { access_token }) => outcome(users.bearing(access_token).post('auth/check'));

test('a refresh token rotates, survives a lost reply, and ends the session if it was copied', async ({
  app,
  users,
}) => {
  const first = await users.signIn('member', { keep_signed_in: true });
  app.pass(HOUR_MS);
  expect(await check(users, first)).toBe('invalid_token');

  const lost = await ok(refresh(users, first));
  app.pass(3 * DAY_MS);
  const second = await ok(refresh(users, first));
  expect(second).toEqual(lost);
  expect(second.refresh_token).not.toBe(first.refresh_token);
  expect(await check(users, second)).toBe('ok');
  expect(await ok(refresh(users, first))).toEqual(second);

  const secrets = [first, second].flatMap((pair) => [pair.access_token, pair.refresh_token]);
  expect(await users.stored(PASSWORD, ...secrets)).toEqual([]);
  expect(
    [PASSWORD, MEMBER_EMAIL, ...secrets].filter((each) => app.logs.join('').includes(each)),
  ).toEqual([]);
  expect(await check(users, { access_token: second.refresh_token })).toBe('invalid_token');
  expect(await outcome(refresh(users, { refresh_token: second.access_token }))).toBe(
    'invalid_token',
  );

  app.pass(3 * MINUTE_MS);
  expect(await outcome(refresh(users, first))).toBe('invalid_token');
  expect(await check(users, second)).toBe('invalid_token');
  expect(await outcome(refresh(users, second))).toBe('invalid_token');
});

test('an unused session lasts half a day, or months if it is kept and the settings still allow that', async ({
  app,
  users,
}) => {
  const keep = { keep_signed_in: true };
  const plain = await users.signIn('member');
  const kept = await users.signIn('member', keep);
  const admin = await users.signIn('admin', keep);
  app.pass(12 * HOUR_MS);
  expect(await outcome(refresh(users, plain))).toBe('invalid_token');
  expect(await outcome(refresh(users, admin))).toBe('invalid_token');

  app.pass(170 * DAY_MS);
  await app.sweep();
  expect(await app.count('sessions')).toBe(1);
  const renewed = await ok(refresh(users, kept));

  await ok(
    (await users.signIn('admin')).put('admin/settings/security_settings', {
      allow_keep_signed_in: false,
    }),
  );
  expect((await users.signIn('member', keep)).session.keep_signed_in).toBe(false);
  app.pass(12 * HOUR_MS);
  expect(await outcome(refresh(users, renewed))).toBe('invalid_token');
});

test("a member sees their devices and ends one, but never another account's", async ({
  app,
  users,
}) => {
  const android = users.bearing(undefined, {
    'user-agent': 'Mozilla/5.0 (Linux; Android 13) Chrome/120.0 Safari/537.36',
  });
  const phone = users.sessionOf(
    await ok(android.post('auth/login', { username: MEMBER_PHONE, password: PASSWORD })),
  );
  app.pass(MINUTE_MS);
  const laptop = await users.signIn('member');
  const other = await users.signIn('member2');
  expect((await ok(laptop.get('auth/sessions'))).data).toMatchObject([
    { _id: laptop.session._id, current: true },
    { _id: phone.session._id, current: false, browser: 'Chrome', system: 'Android' },
  ]);

  const path = `auth/sessions/${phone.session._id}`;
  expect(await outcome(other.send('DELETE', path))).toBe('not_found');
  await ok(laptop.send('DELETE', path));
  expect([await check(users, phone), await check(users, laptop)]).toEqual(['invalid_token', 'ok']);

  await ok(laptop.post('auth/logout'));
  await ok(users.guest.post(`auth/sessions/${other.session._id}/abandon`));
  for (const ended of [phone, laptop, other])
    expect(await outcome(refresh(users, ended))).toBe('invalid_token');
});

test("only an admin signs in at the admins' door", async ({ users }) => {
  const enter = (username) =>
    outcome(users.guest.post('admin/auth/login', { username, password: PASSWORD }));
  expect([await enter('admin@example.org'), await enter(MEMBER_EMAIL)]).toEqual([
    'ok',
    'invalid_credentials',
  ]);
});

test('ten wrong passwords pause a name, with or without an account, until time passes or it is reset', async ({
  app,
  users,
}) => {
  for (const username of [MEMBER_PHONE, 'nobody@example.org']) {
    for (let tries = 0; tries < 10; tries += 1)
      expect(await outcome(users.login(username, 'wrong'))).toBe('invalid_credentials');
    expect(await outcome(users.login(username))).toBe('too_many_tries');
  }
  expect(await outcome(users.login('024 000 2000'))).toBe('too_many_tries');
  expect(await outcome(users.login('member2@example.org'))).toBe('ok');

  await ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_EMAIL }));
  await ok(
    users
      .bearing((await users.latest(MEMBER_EMAIL)).link)
      .post('auth/reset-password', { password: NEW_PASSWORD }),
  );
  expect(await outcome(users.login(MEMBER_PHONE, NEW_PASSWORD))).toBe('ok');
  app.pass(15 * MINUTE_MS);
  expect(await outcome(users.login('nobody@example.org'))).toBe('invalid_credentials');
});

test("giving someone else's number as one's own buys no free guesses at their password", async ({
  users,
}) => {
  const email = 'claimant@example.org';
  await ok(
    users.guest.post(
      'auth/register',
      users.registration({ email, phone: MEMBER_PHONE, password: NEW_PASSWORD }),
    ),
  );
  await ok(
    users
      .bearing((await users.latest(email)).link)
      .post('auth/confirm-email', { password: NEW_PASSWORD }),
  );

  for (let tries = 0; tries < 10; tries += 1)
    expect((await ok(users.login(MEMBER_PHONE, NEW_PASSWORD))).user.email).toBe(email);
  expect(await outcome(users.login(MEMBER_PHONE, NEW_PASSWORD))).toBe('too_many_tries');
});
