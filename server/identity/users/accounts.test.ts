import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import {
  formOf,
  MEMBER_EMAIL,
  MEMBER_PHONE,
  ok,
  outcome,
  PASSWORD,
  photo,
} from '#server/testing/test-accounts.ts';
import { allowing, test } from '#server/testing/test-admins.ts';

test('users are found however they are typed, and show the giving that may be put to their name', async ({
  app,
  as,
}) => {
  const [admin, member] = [await as('admin'), await as('member')];
  const path = `admin/users/${member.id}`;
  const { version } = await ok(admin.get(path));
  const edited = await ok(
    admin.put(
      `${path}/update`,
      formOf({ name: 'Ɔsɛe N’Guéssan', version }, ['avatar', 'a.jpg', await photo(40, 40)]),
    ),
  );
  expect(await outcome(admin.put(`${path}/update`, { name: 'Late', version }))).toBe('stale_edit');
  await ok(admin.send('DELETE', `${path}/avatar`));
  expect([typeof edited.avatar_url, (await ok(admin.get(path))).avatar_url]).toEqual([
    'string',
    null,
  ]);

  const found = async (query) =>
    (await ok(admin.get(`admin/users?${new URLSearchParams(query).toString()}`))).data
      .map(({ email }) => email.split('@')[0])
      .join();
  for (const q of [
    'Osee ngu',
    'nguessan ɔsɛe',
    '024 000 2000',
    '+233 (0)24-000-2000',
    '0002000',
    'MEMBER@ex',
  ])
    expect(await found({ q }), q).toBe('member');
  expect(await found({ q: '%' })).toBe('');
  expect(await found({ user_type: 'church', church_id: app.grace._id, sort: '-name' })).toBe(
    'counter,grace',
  );
  expect((await ok(admin.get('admin/admin-users'))).data).toMatchObject([
    { roles: [{ names: { de: 'Hauptadmin' } }] },
  ]);
  expect((await ok(admin.get('admin/users/export/all?q=osee&language=de'))).toString()).toContain(
    'Ɔsɛe N’Guéssan,Mitglied,member@example.org',
  );

  const gifts = [];
  for (const anonymous of [false, true]) {
    gifts.push(await ok(member.post('give/initialize', app.gift({ anonymous }))));
    await app.act(gifts.at(-1), 'approve');
  }
  const { total_minor, reference } = gifts[0];
  expect(await ok(admin.get(`${path}/giving`))).toMatchObject({
    years: [{ given_minor: total_minor, gift_count: 1 }],
    recent: [{ reference }],
  });
  expect(await outcome((await as('auditor', { roles: ['auditor'] })).get(`${path}/giving`))).toBe(
    'forbidden',
  );
});

test('a new contact or a reset of MFA signs the owner out and tells them, and is no way up for the admin', async ({
  app,
  users,
  as,
}) => {
  const [admin, member, grace] = [await as('admin'), await as('member'), await as('grace')];
  const clerk = await as('clerk', {
    roles: ['account_manager'],
    special_allow: allowing('Admin:CanUpdate'),
  });
  const edit = (by, { id }, body) => outcome(by.put(`admin/users/${id}/update`, body));
  const reset = (by, { id }) => outcome(by.post(`admin/users/${id}/account/mfa/reset`));
  const email = 'taken.over@example.org';
  await app.rows(`update accounts set mfa_method = 'sms'`);
  expect([
    await edit(clerk, admin, { email }),
    await outcome(clerk.post(`admin/admins/${admin.id}/account/mfa/reset`)),
    await outcome(clerk.put(`admin/admins/${member.id}`, { name: 'Not an admin' })),
    await edit(clerk, grace, { email }),
    await reset(clerk, grace),
    await edit(clerk, member, { email }),
    await edit(admin, member, { email: 'grace@example.org' }),
    await edit(admin, member, { phone: '' }),
    await edit(admin, member, { phone: '', email: '' }),
    await edit(admin, member, { phone: '12' }),
  ]).toEqual([
    'beyond_own_rights',
    'beyond_own_rights',
    'not_found',
    'could_take_over',
    'could_take_over',
    'could_take_over',
    'contact_taken',
    'mfa_needs_contact',
    'contact_required',
    'invalid_phone',
  ]);

  expect([await reset(clerk, member), await reset(clerk, member)]).toEqual(['ok', 'mfa_not_on']);
  expect(await outcome(member.post('auth/check'))).toBe('invalid_token');
  expect(await edit(admin, member, { email, phone: '055 123 4987' })).toBe('ok');
  await users.inbox(MEMBER_PHONE);
  app.pass(3 * DAY_MS);
  const again = await as('member');
  await app.sweep();
  expect(await outcome(again.post('auth/check'))).toBe('invalid_token');
  expect((await users.inbox(MEMBER_EMAIL)).join()).toMatch(
    /^(?=[^]*turned off)(?=[^]*new phone number or email)/,
  );
  expect(await users.inbox(MEMBER_PHONE)).toEqual([
    expect.stringContaining('An admin asked'),
    expect.stringContaining('new phone number or email'),
  ]);
  expect((await ok(users.login('0551234987'))).user).toMatchObject({
    email,
    meta: { phone_verified: true },
  });
  expect(
    await app.rows(`select 1 from audit_entries where after::text like '%taken.over%'`),
  ).toEqual([]);
});

test('a confirmation or an invitation is sent again, to a corrected address too, or the user is approved without it', async ({
  users,
  as,
}) => {
  const admin = await as('admin');
  const resend = (kind, { _id }) =>
    outcome(admin.post(`admin/${kind}/${_id}/account/confirmation/resend`));
  const invited = await ok(
    admin.post('admin/admins', { name: 'Esi', email: 'wrong@example.org', roles: ['finance'] }),
  );
  await ok(admin.put(`admin/admins/${invited._id}`, { email: 'right@example.org' }));
  expect([
    await resend('admins', invited),
    await outcome(admin.post(`admin/users/${invited._id}/approve`)),
  ]).toEqual(['ok', 'invitation_open']);
  const accept = async (email) =>
    outcome(
      users
        .bearing((await users.latest(email)).link)
        .post('admin/auth/onboard', { password: PASSWORD }),
    );
  expect([
    await accept('wrong@example.org'),
    await accept('right@example.org'),
    await resend('admins', invited),
  ]).toEqual(['invalid_token', 'ok', 'already_confirmed']);

  const phone = '+233551230000';
  const { confirm_phone_token } = await ok(
    users.guest.post('auth/register', users.registration({ phone })),
  );
  const [waiting] = (await ok(admin.get('admin/users?status=pending_confirmation'))).data;
  expect(await users.inbox(phone)).toHaveLength(1);
  expect(await resend('users', waiting)).toBe('ok');
  await ok(admin.post(`admin/users/${waiting._id}/approve`));
  expect((await ok(users.login(phone))).user).toMatchObject({
    status: 'active',
    meta: { phone_verified: false },
  });
  expect(await users.inbox(phone)).toHaveLength(2);
  const { code } = await users.latest(phone);
  expect(
    await outcome(users.bearing(confirm_phone_token).post('auth/confirm-phone', { code })),
  ).toBe('ok');
});
