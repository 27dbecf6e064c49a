import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { createApi } from '#server/app.ts';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
} from '#server/testing/test-accounts.ts';
import { NEW_PHONE, OWN_PHONE, test } from '#server/testing/test-codes.ts';
import { BY_SAVED_CARD, cardCharges, memberOf } from '#server/testing/test-member.ts';
import { serveSockets } from '#server/testing/test-sockets.ts';
import { walkRoutes } from '#server/testing/walk-routes.ts';

const STAFF_PHONE = '+233240003002';
const unlock = (client, answer) => outcome(client.post('auth/unlock', answer));

async function resetBySms(users, phone, more = {}) {
  const asked = await ok(
    users.guest.post('auth/member/request-password-reset', { username: phone }),
  );
  const { code } = await users.latest(phone);
  const allowed = await ok(
    users.bearing(asked.password_reset_token).post('auth/check-password-reset-token', { code }),
  );
  const body = { password: NEW_PASSWORD, device_secret: NEW_PHONE, ...more };
  return outcome(users.bearing(allowed.password_reset_token).post('auth/reset-password', body));
}

test("case 29: a reissued number's new owner gets no saved card, staff right or past giving until they give a second fact", async ({
  app,
  users,
  codes,
}) => {
  await memberOf(app, users, 'member').saveCard();
  const { id } = await users.signIn('member');
  await app.rows(
    `insert into account_roles (account_id, church_id, role_key) values ('${id}', '${app.grace._id}', 'viewer')`,
  );
  const holder = await codes.signIn(MEMBER_PHONE, { device_secret: NEW_PHONE });
  const reach = async () => [
    await outcome(holder.get('member/payment-methods')),
    await outcome(holder.get('church/transactions')),
    await outcome(holder.get('member/transactions')),
    await outcome(holder.get('member/tithe-cards')),
    await outcome(holder.get('member/households')),
    await outcome(holder.post('give/initialize', app.gift({ method: BY_SAVED_CARD }))),
  ];
  expect(await reach()).toEqual([...Array(5).fill('second_fact_required'), 'sign_in_required']);
  expect(cardCharges(app)).toEqual([]);
  expect(holder.session.locked).toEqual({ opens_with: ['fact', 'password'] });
  expect(JSON.stringify([holder, await ok(holder.post('auth/check'))])).not.toMatch(
    /Abena|member@|GRACE|viewer|ChurchArea/,
  );
  await expect((await serveSockets(app)).connect(holder.access_token)).rejects.toThrow(
    'invalid_token',
  );
  // What they give is a guest's, and is not credited to the number's former owner.
  const { _id } = await ok(holder.post('give/initialize', app.gift()));
  expect(
    await app.count(`gifts where id = '${_id}' and owner_id is null and entry_id is null`),
  ).toBe(1);

  expect(await unlock(holder, { fact: '102' })).toBe('wrong_fact');
  expect(await unlock(holder, { fact: '101' })).toBe('ok');
  expect(await reach()).toEqual(Array(6).fill('ok'));
  expect(await app.count("audit_entries where action = 'account.identity_confirmed'")).toBe(1);
});

test('every route is shut to a locked session, but for four', async ({ app, codes }) => {
  const { routes } = createApi(app.ctx);
  const open = routes.filter(({ call }) => call.openWhileLocked && !call.path.startsWith('admin/'));
  expect(open.map(({ call }) => call.path).toSorted()).toEqual([
    'auth/check',
    'auth/code/start-afresh',
    'auth/logout',
    'auth/unlock',
  ]);
  const rest = routes.filter(({ call }) => !call.openWhileLocked);
  expect(await walkRoutes(app.origin, rest, { signIn: () => codes.signIn(STAFF_PHONE) })).toEqual(
    [],
  );
});

test('a device that has given the fact or the password is remembered, but never for staff or a saved card', async ({
  app,
  users,
  codes,
}) => {
  const isLocked = async (phone, device_secret) =>
    (await codes.signIn(phone, { device_secret })).session.locked !== undefined;
  const first = await codes.signIn(MEMBER_PHONE, { device_secret: OWN_PHONE });
  expect(await isLocked(MEMBER_PHONE, OWN_PHONE)).toBe(true);
  const answer = { password: PASSWORD, device_secret: OWN_PHONE };
  expect([await unlock(first, answer), await unlock(first, answer)]).toEqual(['ok', 'ok']);
  await ok(first.post('auth/logout'));
  expect([
    await isLocked(MEMBER_PHONE, OWN_PHONE),
    await isLocked(MEMBER_PHONE, NEW_PHONE),
  ]).toEqual([false, true]);

  await memberOf(app, users, 'member').saveCard();
  expect(await isLocked(MEMBER_PHONE, OWN_PHONE)).toBe(true);

  await users.signIn('grace', { device_secret: OWN_PHONE });
  expect(await isLocked(STAFF_PHONE, OWN_PHONE)).toBe(true);
});

test('a stolen phone that she signs out from another is not remembered', async ({
  users,
  codes,
}) => {
  const stolen = await users.signIn('member', { device_secret: OWN_PHONE });
  const other = await users.signIn('member', { device_secret: NEW_PHONE });
  await ok(other.send('DELETE', `auth/sessions/${stolen.session._id}`));
  expect(
    (await codes.signIn(MEMBER_PHONE, { device_secret: OWN_PHONE })).session.locked,
  ).toBeDefined();
  expect(
    (await codes.signIn(MEMBER_PHONE, { device_secret: NEW_PHONE })).session.locked,
  ).toBeUndefined();
});

test('the fact has six tries across sessions and resets, and the password still opens', async ({
  users,
  codes,
}) => {
  const holder = await codes.signIn(MEMBER_PHONE);
  for (const fact of ['1', '2', '3', '4', '5'])
    expect(await unlock(holder, { fact })).toBe('wrong_fact');
  expect(await resetBySms(users, MEMBER_PHONE, { fact: '6' })).toBe('wrong_fact');
  const again = await codes.signIn(MEMBER_PHONE);
  expect(await unlock(again, { fact: '101' })).toBe('fact_tries_spent');
  expect(await unlock(again, { password: NEW_PASSWORD })).toBe('wrong_password');
  expect(await unlock(again, { password: PASSWORD })).toBe('ok');
});

test.for([
  ['app', 'app'],
  ['email', 'email'],
  ['sms', 'recovery'],
])(
  'two-step sign-in by %s is still asked for, as %s',
  async ([method, asked], { users, codes }) => {
    const member = await users.signIn('member', { device_secret: OWN_PHONE });
    const { recovery_codes } = await users.turnOnMfa(member, method);
    const answer = await ok(codes.enter(MEMBER_PHONE, { device_secret: OWN_PHONE }));
    expect([answer.mfa_method, answer.access_token]).toEqual([asked, undefined]);
    const passed = await ok(
      users
        .bearing(answer.mfa_access_token)
        .post('auth/mfa/authenticate', { code: recovery_codes[0] }),
    );
    await ok(users.sessionOf(passed).get('member/transactions'));
  },
);

test('a reset by SMS is no way round the second fact', async ({ users, codes }) => {
  const signIn = async () =>
    users.sessionOf(
      await ok(users.login(MEMBER_PHONE, NEW_PASSWORD, { device_secret: NEW_PHONE })),
    );
  expect(await resetBySms(users, MEMBER_PHONE)).toBe('ok');
  const holder = await signIn();
  expect(holder.session.locked).toEqual({ opens_with: ['fact'] });
  expect(await unlock(holder, { password: NEW_PASSWORD })).toBe('wrong_password');
  expect(await outcome(holder.post('auth/code/start-afresh'))).toBe('forbidden');
  expect(await resetBySms(users, MEMBER_PHONE, { fact: '101' })).toBe('ok');
  await ok((await signIn()).get('member/transactions'));

  const phone = '+233551230001';
  const esi = await codes.signIn(phone, { device_secret: OWN_PHONE });
  expect(await resetBySms(users, phone)).toBe('second_fact_required');
  await ok(esi.get('member/transactions'));
  expect(await resetBySms(users, phone, { device_secret: OWN_PHONE })).toBe('ok');
});

test('the new owner starts afresh, and the old account keeps all but the number', async ({
  app,
  users,
  roll,
  codes,
}) => {
  await roll.tithe(500, { login: 'member' });
  const slow = await codes.signIn(MEMBER_PHONE);
  app.pass(30 * MINUTE_MS);
  expect(await outcome(slow.post('auth/code/start-afresh'))).toBe('invalid_token');
  const abena = await users.signIn('member');
  expect(await outcome(abena.post('auth/code/start-afresh'))).toBe('forbidden');

  const holder = await codes.signIn(MEMBER_PHONE);
  const form = { name: 'Yaw Darko', church_id: app.grace._id, device_secret: NEW_PHONE };
  const yaw = users.sessionOf(await ok(holder.post('auth/code/start-afresh', form)));
  expect((await ok(yaw.get('member/transactions'))).total).toBe(0);
  expect(await ok(yaw.get('member/roll-link'))).toEqual({ state: 'waits_for_staff' });
  expect(await unlock(slow, { fact: '101' })).toBe('invalid_token');
  expect((await codes.signIn(MEMBER_PHONE, { device_secret: NEW_PHONE })).user.name).toBe(
    'Yaw Darko',
  );

  expect((await ok(abena.get('member/transactions'))).total).toBe(1);
  expect((await users.inbox(MEMBER_EMAIL)).at(-1)).toContain('Someone else now holds');
  const { user } = await ok(users.login(MEMBER_PHONE));
  expect(user).toMatchObject({ _id: abena.id, meta: { phone_verified: false } });
});

test('a locked session is listed as such, and ends when the account moves to another number', async ({
  users,
  codes,
}) => {
  const holder = await codes.signIn(MEMBER_PHONE);
  const phone = '+233551230001';
  const abena = await users.signIn('member');
  expect((await ok(abena.get('auth/sessions'))).data.filter(({ locked }) => locked)).toMatchObject([
    { _id: holder.session._id },
  ]);
  const sent = await ok(abena.put('auth/profile', { phone, password: PASSWORD }));
  await ok(
    users.bearing(sent.confirm_phone_token).post('auth/confirm-phone', await users.latest(phone)),
  );
  expect(await outcome(holder.post('auth/check'))).toBe('invalid_token');
});
