import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok, outcome, PASSWORD, urn } from '#server/testing/test-accounts.ts';
import { GIFTS, refusal, test } from '#server/testing/test-church.ts';

const USERS = 'church/users';
const PHONE = '+233241112222';

const invite = (by, fields) => by.post(USERS, { name: 'Ama', role: 'viewer', ...fields });
const setRole = (by, { _id }, role, church_id?) =>
  outcome(by.send('PUT', `${USERS}/${_id}`, { role, church_id }));
const remove = (by, { _id }, church_id?) =>
  outcome(by.send('DELETE', `${USERS}/${_id}`, { church_id }));
const selfOf = async (client) => (await client.list(USERS)).find((user) => user.is_self);

test('an invitation by SMS works once and for seven days, and one that is taken back leaves nothing', async ({
  app,
  users,
  office,
}) => {
  const grace = office.as('grace');
  const accepting = ({ link }) =>
    outcome(users.bearing(link).post('auth/reset-password', { password: PASSWORD }));
  expect(await refusal(invite(grace, {}))).toBe('contact_required email');
  expect(await refusal(invite(grace, { phone: '12' }))).toBe('invalid_phone phone');
  expect(await refusal(invite(grace, { email: 'admin@example.org' }))).toBe('contact_taken email');

  const { _id, status } = await ok(invite(grace, { phone: '024 111 2222' }));
  expect(status).toBe('invited');
  const stale = await users.latest(PHONE);
  app.pass(7 * DAY_MS + 1);
  await app.sweep();
  expect(await accepting(stale)).toBe('invalid_token');
  expect((await ok(invite(grace, { phone: PHONE })))._id).toBe(_id);
  const fresh = await users.latest(PHONE);
  app.pass(6 * DAY_MS);
  await app.sweep();
  expect([await accepting(fresh), await accepting(fresh)]).toEqual(['ok', 'invalid_token']);
  const viewer = users.sessionOf(await ok(users.login(PHONE)));
  expect(await outcome(viewer.get(GIFTS))).toBe('ok');
  expect(await outcome(viewer.get(USERS))).toBe('forbidden');

  const mistaken = await ok(invite(grace, { name: 'Mistaken', email: 'typo@example.org' }));
  const sent = await users.latest('typo@example.org');
  expect(await remove(grace, mistaken)).toBe('ok');
  expect(await accepting(sent)).toBe('invalid_token');
  expect(await users.stored('typo@example.org', 'Mistaken')).toEqual([]);
});

test('someone who has an account accepts a role, which then changes and ends at once, and keeps the account', async ({
  app,
  users,
  office,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  const gift = await office.paid({}, 'member');
  const accounts = await app.count('accounts');
  const user = await ok(invite(grace, { phone: MEMBER_PHONE }));
  await ok(
    users.bearing((await users.latest(MEMBER_PHONE)).link).post('auth/invitation/accept', {}),
  );
  expect(await grace.read(`${USERS}/${user._id}`)).toMatchObject({
    name: 'Abena Mensah',
    status: 'active',
  });
  expect(await app.count('accounts')).toBe(accounts);
  expect(await member.list(GIFTS)).toMatchObject([{ giver: null }]);
  expect(await refusal(invite(grace, { phone: MEMBER_PHONE, role: 'treasurer' }))).toBe(
    'already_church_user role',
  );
  expect(await refusal(grace.send('PUT', `${USERS}/${user._id}`, { name: 'Other' }))).toBe(
    'invalid_request name',
  );

  expect(await setRole(grace, user, 'treasurer')).toBe('ok');
  expect((await member.read(`${GIFTS}/${gift._id}`)).can_refund).toBe(true);
  expect(await remove(grace, user)).toBe('ok');
  expect(await outcome(member.get(GIFTS))).toBe('forbidden');
  expect(await member.list('member/transactions')).toHaveLength(1);
});

test('nobody gives or takes a role beyond their own, and a level above cannot give itself the givers', async ({
  app,
  office,
}) => {
  const [grace, district] = [office.as('grace'), office.as('district')];
  const { GRACE } = office.ids;
  const [self, treasurer] = [await selfOf(grace), await office.hire('grace', 'treasurer')];
  await ok(
    office.as('admin').send('PUT', `admin/permissions/users/${self._id}`, {
      roles: [{ key: 'administrator', church_id: GRACE }],
      special_deny: [urn('Refund', '*', 'CanCreate')],
    }),
  );
  const accounts = await app.count('accounts');
  expect(await outcome(invite(grace, { phone: PHONE, role: 'treasurer' }))).toBe(
    'beyond_own_rights',
  );
  expect(await app.count('accounts')).toBe(accounts);
  expect(await remove(grace, treasurer)).toBe('beyond_own_rights');
  const viewer = await ok(invite(grace, { phone: PHONE }));
  expect(await setRole(grace, viewer, 'administrator')).toBe('beyond_own_rights');

  const itself = { church_id: GRACE, email: 'district@example.org' };
  expect(await outcome(invite(district, { ...itself, role: 'treasurer' }))).toBe(
    'beyond_own_rights',
  );
  const below = await ok(invite(district, itself));
  expect(await setRole(district, below, 'treasurer', GRACE)).toBe('beyond_own_rights');
  expect(await setRole(district, viewer, 'treasurer', GRACE)).toBe('ok');
});

test('the last administrator stays, until the level above invites a successor', async ({
  office,
}) => {
  const [grace, district] = [office.as('grace'), office.as('district')];
  const { GRACE } = office.ids;
  const last = await selfOf(grace);
  expect(await setRole(grace, last, 'viewer')).toBe('last_administrator');
  expect(await remove(district, last, GRACE)).toBe('last_administrator');

  const email = 'next@example.org';
  await ok(invite(district, { church_id: GRACE, email, role: 'administrator' }));
  expect(await remove(grace, last)).toBe('last_administrator');
  expect(await remove(district, last, GRACE)).toBe('ok');
  expect(await outcome(grace.get(USERS))).toBe('forbidden');
  await office.accept('next');
  const next = office.as('next');
  expect(await selfOf(next)).toMatchObject({ role: 'administrator', status: 'active' });

  await office.hire('next', 'second', 'administrator');
  const pair = [next, office.as('second')];
  const selves = await Promise.all(pair.map(selfOf));
  const leaving = await Promise.all(pair.map((client, at) => remove(client, selves[at])));
  expect(new Set(leaving)).toEqual(new Set(['last_administrator', 'ok']));
});
