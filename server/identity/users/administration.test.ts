import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_EMAIL, ok, outcome, PASSWORD, test, urn } from '#server/testing/test-accounts.ts';

const setAccess = (by, { id }, rights) =>
  outcome(by.put(`admin/permissions/users/${id}`, { roles: [], ...rights }));
const openTicket = async (by, subject) =>
  (await ok(by.post('auth/support-tickets', { subject, message: 'Help' })))._id;

test('grants and special rules hold from the next request, and a denial wins', async ({
  users,
}) => {
  const [admin, member] = [await users.signIn('admin'), await users.signIn('member')];
  const agent = await users.addAdmin(admin, 'agent');
  const [one, two] = [await openTicket(member, 'One'), await openTicket(member, 'Two')];
  async function seenWith(rights) {
    expect(await setAccess(admin, agent, rights)).toBe('ok');
    const { body } = await agent.get('admin/support-tickets');
    return [
      body.code ??
        body.data
          .map((ticket) => ticket.subject)
          .toSorted()
          .join(),
      await outcome(agent.get(`admin/support-tickets/${one.toUpperCase()}`)),
      await outcome(agent.get(`admin/support-tickets/${two}`)),
    ];
  }
  const roles = [{ key: 'support_agent' }];
  const viewing = (id) => [urn('SupportTicket', id, 'CanView')];

  expect(await seenWith({ roles })).toEqual(['One,Two', 'ok', 'ok']);
  expect(await seenWith({})).toEqual(['forbidden', 'forbidden', 'forbidden']);
  expect(await seenWith({ special_allow: viewing(one) })).toEqual(['One', 'ok', 'forbidden']);
  expect(
    await seenWith({ roles, special_allow: viewing(one), special_deny: viewing('*') }),
  ).toEqual(['forbidden', 'forbidden', 'forbidden']);
  expect(
    await seenWith({
      roles,
      special_allow: viewing(one),
      special_deny: viewing(one.toUpperCase()),
    }),
  ).toEqual(['Two', 'forbidden', 'ok']);
  expect(
    await outcome(agent.post(`admin/support-tickets/${one}/messages`, { message: 'Hi' })),
  ).toBe('forbidden');

  await setAccess(admin, agent, {
    roles: [{ key: 'full_admin' }],
    special_deny: [urn('Setting', 'security_settings', 'CanUpdate')],
  });
  expect(await outcome(agent.put('admin/settings/security_settings', { idle_timeout: 9 }))).toBe(
    'forbidden',
  );
  expect(await outcome(agent.put('admin/settings/general_settings', {}))).toBe('ok');
});

test("a church user sees their church and what lies under it, and another church's row is not there", async ({
  app,
  users,
}) => {
  const ids = Object.fromEntries(
    (await app.rows('select code, id from churches')).map(({ code, id }) => [code, id]),
  );
  async function churchScope(client) {
    const statuses = [];
    for (const code of ['GRACE', 'MADINA', 'BETHEL'])
      statuses.push((await client.get(`church/profile/${ids[code]}`)).status);
    return statuses;
  }
  const [admin, member, district] = [
    await users.signIn('admin'),
    await users.signIn('member'),
    await users.signIn('district'),
  ];
  expect(await churchScope(await users.signIn('grace'))).toEqual([200, 404, 404]);
  expect(await churchScope(district)).toEqual([200, 200, 404]);
  expect(await churchScope(await users.signIn('hq'))).toEqual([200, 200, 200]);
  expect(await churchScope(admin)).toEqual([200, 200, 200]);
  expect(await churchScope(member)).toEqual([403, 403, 403]);
  expect(district.user.permissions).toMatchObject({ view_transactions: true, view_givers: false });

  for (const unfit of [
    { key: 'full_admin' },
    { key: 'counter' },
    { key: 'pope', church_id: ids.GRACE },
  ]) {
    expect(await setAccess(admin, member, { roles: [unfit] })).toBe('invalid_request');
  }
  await setAccess(admin, member, { roles: [{ key: 'counter', church_id: ids.BETHEL }] });
  expect(await churchScope(member)).toEqual([404, 404, 200]);
  const { user } = await ok(member.post('auth/check'));
  expect([
    user.user_type,
    Object.keys(user.permissions).filter((flag) => user.permissions[flag]),
  ]).toEqual(['church', ['count']]);

  await setAccess(admin, district, {
    roles: [{ key: 'viewer', church_id: ids.MADINA }],
    special_deny: [urn('Church', ids.GRACE, 'CanView')],
  });
  expect(await churchScope(district)).toEqual([404, 200, 404]);
});

test('nobody changes their own rights, hands out any that they lack, or touches someone above them', async ({
  users,
}) => {
  const [admin, member] = [await users.signIn('admin'), await users.signIn('member')];
  const [clerk, friend] = [
    await users.addAdmin(admin, 'clerk'),
    await users.addAdmin(admin, 'friend'),
  ];
  const barred = urn('SupportTicket', await openTicket(member, 'About the clerk'), 'CanView');
  const roles = [{ key: 'support_agent' }];
  const special_allow = [
    urn('Permission', '*', 'CanUpdate'),
    urn('User', '*', 'CanUpdate'),
    urn('Admin', '*', 'CanCreate'),
  ];
  expect(await setAccess(admin, clerk, { roles, special_allow, special_deny: [barred] })).toBe(
    'ok',
  );
  const invite = (by, email, given) =>
    outcome(by.post('admin/admins', { name: 'New', email, roles: given }));
  expect(await invite(admin, 'senior@example.org', ['full_admin'])).toBe('ok');

  const tries = [
    await setAccess(admin, admin, {}),
    await setAccess(clerk, clerk, { roles, special_allow }),
    await setAccess(clerk, admin, {}),
    await outcome(clerk.post(`admin/users/${admin.id}/deactivate`)),
    await setAccess(clerk, friend, { roles: [{ key: 'full_admin' }] }),
    await setAccess(clerk, friend, { special_allow: [urn('Setting', '*', 'read', 'CanUpdate')] }),
    await setAccess(clerk, friend, { special_allow: [urn('all', '*', 'manage')] }),
    await setAccess(clerk, member, { special_allow: [urn('ChurchArea', '*', 'read')] }),
    await setAccess(clerk, friend, { roles }),
    await invite(clerk, 'puppet@example.org', ['support_agent']),
    await invite(clerk, 'senior@example.org', []),
  ];
  expect(tries).toEqual(tries.map(() => 'beyond_own_rights'));
  expect((await ok(friend.post('auth/check'))).user.ability).toEqual(friend.user.ability);
  expect(await setAccess(clerk, friend, { roles, special_deny: [barred] })).toBe('ok');
});

test('a deactivated account is out at once and cannot reset its way back, until it is approved', async ({
  users,
}) => {
  const [admin, member] = [await users.signIn('admin'), await users.signIn('member')];
  const askReset = () =>
    ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_EMAIL }));
  await askReset();
  const { link } = await users.latest(MEMBER_EMAIL);
  await ok(admin.post(`admin/users/${member.id}/deactivate`));

  expect(await outcome(member.post('auth/check'))).toBe('invalid_token');
  expect(
    await outcome(users.guest.post('auth/refresh', { refresh_token: member.refresh_token })),
  ).toBe('invalid_token');
  expect(await outcome(users.bearing(link).post('auth/check-password-reset-token'))).toBe(
    'invalid_token',
  );
  expect(await outcome(users.login(MEMBER_EMAIL))).toBe('account_deactivated');
  expect(await outcome(users.login(MEMBER_EMAIL, 'wrong'))).toBe('invalid_credentials');
  await askReset();
  expect(await users.inbox(MEMBER_EMAIL)).toHaveLength(1);

  await ok(admin.post(`admin/users/${member.id}/approve`));
  expect(await outcome(member.post('auth/check'))).toBe('invalid_token');
  expect(await outcome(users.login(MEMBER_EMAIL))).toBe('ok');
});

test('an invitation works once and for a week, and inviting again renews it but changes nothing else', async ({
  app,
  users,
}) => {
  const email = 'new@example.org';
  async function invite(name, roles) {
    const user = await ok(
      (await users.signIn('admin')).post('admin/auth/register', { name, email, roles }),
    );
    return { user, ...(await users.latest(email)) };
  }
  const accept = ({ link }) =>
    outcome(users.bearing(link).post('admin/auth/onboard', { password: PASSWORD }));
  const late = await invite('Esi', []);
  app.pass(7 * DAY_MS);
  await app.sweep();
  expect(await accept(late)).toBe('invalid_token');

  const other = { name: 'Essi', email, roles: ['full_admin'] };
  const admin = await users.signIn('admin');
  expect(await outcome(admin.post('admin/admins', other))).toBe('already_invited');
  await ok(
    admin.put(`admin/admins/${late.user._id}`, { name: 'Esi Badu', roles: ['support_agent'] }),
  );
  const first = await invite('Esi Badu', ['support_agent']);
  const last = await invite('Esi Badu', ['support_agent']);
  expect(await outcome(users.login(email))).toBe('invalid_credentials');
  expect([await accept(first), await accept(last), await accept(first)]).toEqual([
    'ok',
    'invalid_token',
    'invalid_token',
  ]);
  expect((await ok(users.login(email))).user).toMatchObject({
    _id: late.user._id,
    name: 'Esi Badu',
    user_type: 'admin',
    roles: [{ key: 'support_agent' }],
  });
  expect(
    await outcome((await users.signIn('admin')).post('admin/admins', { name: 'Again', email })),
  ).toBe('contact_taken');
});

test('maintenance holds new gifts, while webhooks and sweepers finish old ones, until an admin lifts it', async ({
  app,
  users,
}) => {
  const byWebhook = await app.give(app.gift());
  const bySweeper = await app.give(
    app.gift({ method: { kind: 'mobile_money', phone: '0245552000' } }),
  );
  const maintain = async (enable_maintenance_mode) =>
    ok(
      (await users.signIn('admin')).put('admin/settings/general_settings', {
        enable_maintenance_mode,
      }),
    );
  await maintain(true);

  const waiting = app.gift();
  const { status, body, headers } = await app.post('give/initialize', waiting);
  expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'maintenance', '15']);
  await app.act(byWebhook, 'approve');
  expect(await app.statusOf(byWebhook)).toBe('success');
  app.world.webhookUrl = null;
  await app.act(bySweeper, 'approve');
  app.pass(MINUTE_MS);
  await app.sweep();
  expect(await app.statusOf(bySweeper)).toBe('success');

  await maintain(false);
  expect((await app.give(waiting)).status).toBe('pending');
});

test('a change and its audit entry are stored together or not at all, and the entry stays', async ({
  app,
  users,
}) => {
  const [admin, member] = [await users.signIn('admin'), await users.signIn('member')];
  const changes = async () => [
    await outcome(member.put('auth/profile', { name: 'Renamed' })),
    await outcome(admin.put('admin/settings/security_settings', { idle_timeout: 9 })),
    await outcome(admin.post(`admin/users/${member.id}/deactivate`)),
  ];
  await app.rows('alter table audit_entries add constraint broken check (false) not valid');
  const failed = await changes();
  await app.rows('alter table audit_entries drop constraint broken');
  expect(failed).toEqual(['internal_error', 'internal_error', 'internal_error']);
  expect(await ok(member.post('auth/check'))).toMatchObject({
    user: member.user,
    settings: member.settings,
  });

  expect(await changes()).toEqual(['ok', 'ok', 'ok']);
  expect(
    await app.rows(`select a.email, e.address, e.subject_id, e.before, e.after from audit_entries e join accounts a using (person_id)
      where action in ('account.deactivated', 'setting.changed') order by action`),
  ).toMatchObject([
    {
      email: 'admin@example.org',
      address: '127.0.0.1',
      subject_id: member.id,
      before: { status: 'active' },
      after: { status: 'deactivated' },
    },
    { subject_id: 'security_settings', before: { idle_timeout: 5 }, after: { idle_timeout: 9 } },
  ]);
  await expect(app.rows('delete from audit_entries')).rejects.toThrow(/delete from audit_entries/);
  expect(await outcome(admin.put('admin/settings/general_settings', { idle_timeout: 9 }))).toBe(
    'invalid_request',
  );
});
