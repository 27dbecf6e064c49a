import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
} from '#server/testing/test-accounts.ts';
import { GIFTS, refusal } from '#server/testing/test-church.ts';
import { RUNS, test } from '#server/testing/test-tree.ts';

const USERS = 'church/users';
const EMAIL = 'paul@example.org';

const invite = (by, fields) => by.post(USERS, { name: 'Paul New', role: 'treasurer', ...fields });
const rowOf = async (by, name = 'Paul New') =>
  (await by.list(USERS)).find((user) => user.name === name);
const answer = (users, { link }, what, body = {}) =>
  users.bearing(link).post(`auth/invitation/${what}`, body);

test('an email and a phone that point to different people are refused, and nobody gains a role', async ({
  app,
  office,
}) => {
  const grace = office.as('grace');
  const [accounts, roles] = [await app.count('accounts'), await app.count('account_roles')];
  expect([
    await refusal(invite(grace, { email: EMAIL, phone: MEMBER_PHONE })),
    await refusal(invite(grace, { email: 'member2@example.org', phone: MEMBER_PHONE })),
  ]).toEqual(['contacts_differ phone', 'contacts_differ email']);
  expect([await app.count('accounts'), await app.count('account_roles')]).toEqual([
    accounts,
    roles,
  ]);
  expect(await outcome(invite(grace, { email: MEMBER_EMAIL, phone: MEMBER_PHONE }))).toBe('ok');
});

test('someone with an account is sent the invitation, and has the role only once they accept', async ({
  users,
  office,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  expect(await ok(invite(grace, { phone: MEMBER_PHONE }))).toMatchObject({
    name: 'Paul New',
    email: null,
    status: 'invited',
  });
  expect(await outcome(member.get(GIFTS))).toBe('forbidden');
  expect(await grace.list(`${USERS}?q=abena`)).toEqual([]);
  expect(await users.inbox(MEMBER_PHONE)).toEqual([
    expect.stringMatching(/Grace Assembly as Treasurer.*\/auth\/invitation\?token=/),
  ]);

  const sent = await users.latest(MEMBER_PHONE);
  expect(await ok(answer(users, sent, 'check'))).toMatchObject({
    church_name: 'Grace Assembly',
    roles: [{ en: 'Treasurer' }],
    has_account: true,
  });
  expect(await outcome(member.get(GIFTS))).toBe('forbidden');
  expect(await outcome(answer(users, sent, 'accept', { password: NEW_PASSWORD }))).toBe(
    'contact_taken',
  );
  await ok(answer(users, sent, 'accept'));
  expect(await outcome(member.get(GIFTS))).toBe('ok');
  expect(await rowOf(grace, 'Abena Mensah')).toMatchObject({ status: 'active', invitation: null });
});

test('each of several invitations to one address works, and gives only its own role', async ({
  users,
  office,
}) => {
  const links = [];
  for (const by of ['grace', 'grace', 'bethel']) {
    await ok(invite(office.as(by), { email: EMAIL }));
    links.push(await users.latest(EMAIL));
  }
  const churches = async () =>
    (await ok(users.login(EMAIL))).user.roles.map(({ church }) => church.code);
  expect(await outcome(answer(users, links[1], 'check'))).toBe('ok');
  expect(await outcome(answer(users, links[0], 'accept'))).toBe('weak_password');
  await ok(answer(users, links[0], 'accept', { password: PASSWORD }));
  expect(await churches()).toEqual(['GRACE']);
  expect(await rowOf(office.as('bethel'))).toMatchObject({ status: 'invited' });
  expect((await ok(answer(users, links[2], 'check'))).has_account).toBe(true);
  await ok(answer(users, links[2], 'accept'));
  expect(await churches()).toEqual(['BETHEL', 'GRACE']);
});

test('an invitee who registers first accepts on that account, and no second one is left', async ({
  app,
  users,
  office,
}) => {
  await ok(invite(office.as('grace'), { email: EMAIL }));
  const sent = await users.latest(EMAIL);
  const { confirm_account_token } = await ok(
    users.guest.post('auth/register', users.registration({ email: EMAIL })),
  );
  await ok(
    users.bearing(confirm_account_token).post('auth/confirm-email', await users.latest(EMAIL)),
  );
  await ok(answer(users, sent, 'accept'));
  expect((await ok(users.login(EMAIL))).user.roles).toMatchObject([{ key: 'treasurer' }]);
  expect(await app.count(`accounts where email = '${EMAIL}'`)).toBe(1);
});

test('an invitation shows as being sent, then as sent or bounced, and as declined or expired', async ({
  app,
  users,
  office,
}) => {
  const [grace, admin] = [office.as('grace'), office.as('admin')];
  const states = async () =>
    (await grace.list(`${USERS}?q=paul`)).map(({ invitation }) => invitation);
  await ok(invite(grace, { name: 'Paul A', email: 'nobody@example.org' }));
  await ok(invite(grace, { name: 'Paul B', email: EMAIL }));
  await ok(invite(grace, { name: 'Paul C', email: MEMBER_EMAIL }));
  const { _id } = await ok(
    admin.post('admin/admins', { name: 'Esi', email: 'nobody@example.com' }),
  );
  expect(await states()).toEqual(['sending', 'sending', 'sending']);
  const sent = await users.latest(MEMBER_EMAIL);
  expect(await states()).toEqual(['undelivered', 'sent', 'sent']);
  expect((await admin.read(`admin/admins/${_id}`)).invitation).toBe('undelivered');

  await ok(answer(users, sent, 'decline'));
  expect(await outcome(answer(users, sent, 'accept'))).toBe('invalid_token');
  app.pass(7 * DAY_MS);
  expect(await states()).toEqual(['undelivered', 'expired', 'declined']);
});

test('a withdrawn invitation opens nothing, and leaves an applicant with the account that they had', async ({
  users,
  office,
}) => {
  const grace = office.as('grace');
  const { _id } = await ok(invite(grace, { email: 'pending@example.org' }));
  const sent = await users.latest('pending@example.org');
  await ok(grace.send('DELETE', `${USERS}/${_id}`));
  expect(await outcome(answer(users, sent, 'accept'))).toBe('invalid_token');
  expect((await users.signIn('pending')).user).toMatchObject({ user_type: 'church', roles: [] });
});

test('someone who is removed from a church is told which', async ({ office }) => {
  const { _id } = await office.hire('grace', 'viewer');
  await ok(office.as('grace').send('DELETE', `${USERS}/${_id}`));
  expect(await office.as('viewer').notices('role_removed')).toMatchObject([
    { values: { church: 'Grace Assembly' } },
  ]);
});

test("an imported church's administrator is invited in its language, and a bounce shows in the run", async ({
  app,
  tree,
  users,
}) => {
  const { admin } = tree;
  app.control({ holders: { 1234567891: 'BULK A', 1234567892: 'BULK B', 1234567893: 'BULK C' } });
  await tree.load(
    [
      'Name,Code,Parent,Bank,Account number,Admin name,Admin email,Time zone,Language',
      'Bulk A,A,TEMA,Test Bank,1234567891,Ama,ama@example.org,,French',
      'Bulk B,B,TEMA,Test Bank,1234567892,Jan,jan@example.org,Europe/Berlin,',
      'Bulk C,C,TEMA,Test Bank,1234567893,Esi,nobody@example.org,,',
    ].join('\n'),
  );
  const run = await ok(admin.post(RUNS, { action: 'approve', filters: { q: 'bulk' } }));
  await tree.sweep();
  expect((await users.inbox('ama@example.org')).join()).toContain('vous invite');
  expect((await users.inbox('jan@example.org')).join()).toContain('eingeladen');
  expect(
    (await admin.list(`${RUNS}/${run._id}/items`)).map(({ invitation }) => invitation),
  ).toEqual(['sent', 'sent', 'undelivered']);
  expect((await admin.list('admin/churches?q=bulk&sort=name')).map(({ stage }) => stage)).toEqual([
    'invited',
    'invited',
    'not_invited',
  ]);
});
