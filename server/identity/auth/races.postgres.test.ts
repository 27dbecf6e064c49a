import { hash } from '@node-rs/argon2';
import { expect } from 'vitest';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
  test,
} from '#server/testing/test-accounts.ts';

const times = (count, work) =>
  Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const tally = (outcomes) =>
  Object.fromEntries(
    [...new Set(outcomes)].map((name) => [name, outcomes.filter((each) => each === name).length]),
  );

test('copies of one refresh at once all get the same pair', async ({ users }) => {
  const { refresh_token } = await users.signIn('member');
  const pairs = await times(8, () => ok(users.guest.post('auth/refresh', { refresh_token })));
  expect(pairs).toEqual(pairs.map(() => pairs[0]));
  expect(await outcome(users.bearing(pairs[0].access_token).post('auth/check'))).toBe('ok');
});

test('a link, an authenticator code and a recovery code each work once, however many try at once', async ({
  users,
}) => {
  await ok(
    users.guest.post('auth/member/request-password-reset', { username: 'member2@example.org' }),
  );
  const link = users.bearing((await users.latest('member2@example.org')).link);
  expect(
    tally(
      await times(4, () => outcome(link.post('auth/reset-password', { password: NEW_PASSWORD }))),
    ),
  ).toEqual({ ok: 1, invalid_token: 3 });

  const { secret, recovery_codes } = await users.turnOnMfa(await users.signIn('member'), 'app');
  for (const code of [users.appCode(secret), recovery_codes[0]]) {
    const steps = await times(4, () => ok(users.login(MEMBER_EMAIL)));
    const outcomes = await times(4, (index) =>
      outcome(users.bearing(steps[index].mfa_access_token).post('auth/mfa/authenticate', { code })),
    );
    expect(tally(outcomes)).toEqual({ ok: 1, wrong_code: 3 });
  }
});

test('guesses sent at once get no more tries than guesses in turn', async ({ users }) => {
  expect(tally(await times(20, () => outcome(users.login(MEMBER_EMAIL, 'wrong'))))).toEqual({
    invalid_credentials: 10,
    too_many_tries: 10,
  });
  for (const username of [MEMBER_PHONE, '0240009000']) {
    const { password_reset_token } = await ok(
      users.guest.post('auth/member/request-password-reset', { username }),
    );
    const guess = () =>
      outcome(
        users
          .bearing(password_reset_token)
          .post('auth/check-password-reset-token', { code: 'wrong' }),
      );
    expect(tally(await times(12, guess))).toEqual({ wrong_code: 5, code_spent: 7 });
  }
});

test('of two who confirm one number at once, one gets it', async ({ users }) => {
  const phone = '+233551234987';
  const proofs = [];
  for (const name of ['First', 'Second']) {
    const { confirm_phone_token } = await ok(
      users.guest.post('auth/register', users.registration({ name, phone })),
    );
    proofs.push({ device: users.bearing(confirm_phone_token), ...(await users.latest(phone)) });
  }
  const outcomes = await Promise.all(
    proofs.map(({ device, code }) => outcome(device.post('auth/confirm-phone', { code }))),
  );
  expect(tally(outcomes)).toEqual({ ok: 1, contact_taken: 1 });
});

test('two admins who remove each other at once leave one', async ({ app, users }) => {
  const first = await users.signIn('admin');
  const second = await users.addAdmin(first, 'second', ['full_admin']);
  await Promise.all([
    first.post(`admin/users/${second.id}/deactivate`),
    second.post(`admin/users/${first.id}/deactivate`),
  ]);
  expect(await app.count("accounts where kind = 'admin' and status = 'active'")).toBe(1);
});

test('300 people behind one address each mistype, ask for a code, and sign in', async ({
  app,
  users,
}) => {
  // A hash says what it costs to check, so these cost next to nothing.
  const cheap = await hash(PASSWORD, { memoryCost: 8, timeCost: 1 });
  await app.rows(`
    with added as (
      insert into people (id, kind, phone, created_at)
      select gen_random_uuid(), 'member', '+23324555' || n, now() from generate_series(1000, 1299) n returning *)
    insert into accounts (id, person_id, kind, status, phone, phone_confirmed, password_hash, language, created_at)
    select id, id, 'member', 'active', phone, true, '${cheap}', 'en', now() from added`);

  const outcomes = [];
  await times(10, async (lane) => {
    for (let number = 1000 + lane; number < 1300; number += 10) {
      const username = `024555${number}`;
      outcomes.push(
        await outcome(users.login(username, 'mistyped')),
        await outcome(users.guest.post('auth/member/request-password-reset', { username })),
        await outcome(users.login(username)),
      );
    }
  });
  expect(tally(outcomes)).toEqual({ invalid_credentials: 300, ok: 600 });
});
