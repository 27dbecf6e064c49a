import { expect } from 'vitest';
import { ok, outcome, PASSWORD, urn } from '#server/testing/test-accounts.ts';
import { allowing, test } from '#server/testing/test-admins.ts';
import { seedRoles } from './seed-roles.ts';

const at = (path) => `admin/permissions/${path}`;
const remove = (by, path) => by.send('DELETE', at(path));

test('a role is built from a new resource, holds at once, is explained, and is taken apart in order', async ({
  app,
  as,
}) => {
  const [admin, clerk] = [await as('admin'), await as('clerk', {})];
  await ok(admin.post(at('resources'), { name: 'Harvest', label: 'Harvest pledges' }));
  await ok(
    admin.post(at('resource-action'), { resource: 'Harvest', action: 'CanCount', label: 'Count' }),
  );
  const policy = await ok(
    admin.post('admin/policies', { name: 'Harvest', grants: ['Harvest:CanCount'] }),
  );
  const role = await ok(
    admin.post(at('user-role'), {
      name: 'Ɔsɛe’s desk',
      policies: [policy._id],
      grants: ['User:CanView'],
    }),
  );
  await ok(admin.put(`admin/admins/${clerk.id}`, { roles: [role._id] }));
  const member = await as('member');
  const explained = await ok(
    admin.post('admin/permissions', {
      user_id: clerk.id,
      effect: 'deny',
      ...urn('User', member.id, 'CanView'),
    }),
  );
  expect(explained.grants).toMatchObject([
    {
      grant: 'User:CanView',
      holds: 'partly',
      roles: [{ policy: null }],
      rules: [{ effect: 'deny', target_name: member.user.name }],
    },
    {
      grant: 'Harvest:CanCount',
      holds: 'everywhere',
      roles: [{ role: { en: 'Ɔsɛe’s desk' }, policy: { en: 'Harvest' } }],
    },
  ]);
  expect((await ok(admin.get('admin/permissions?special=true'))).data).toMatchObject([
    { name: 'clerk', deny_count: 1 },
  ]);
  const seen = (await ok(clerk.get('admin/users'))).data;
  expect([
    seen.length,
    seen.some((user) => user._id === member.id || user.user_type === 'admin'),
  ]).toEqual([10, false]);

  await ok(admin.put(at(`user-role/${role._id}`), { grants: [], version: role.version }));
  expect(await outcome(clerk.get('admin/users'))).toBe('forbidden');
  const refused = await remove(admin, `policy/${policy._id}`);
  expect(refused.body).toMatchObject({
    code: 'in_use',
    details: [{ message: 'In use by the role Ɔsɛe’s desk' }],
  });
  const tries = [
    ['stale_edit', admin.put(at(`user-role/${role._id}`), { name: 'Late', version: role.version })],
    ['stale_edit', admin.put(at(clerk.id), { roles: [], version: 'earlier' })],
    ['name_in_use', admin.post(at('user-role'), { name: 'finanzen' })],
    ['name_in_use', admin.post(at('resources'), { name: 'Count' })],
    ['invalid_request', admin.post(at('resources'), { name: 'all' })],
    ['unknown_grant', admin.post(at('policy'), { name: 'Odd', grants: ['User:CanFly'] })],
    [
      'unknown_grant',
      admin.post('admin/permissions', {
        user_id: clerk.id,
        effect: 'deny',
        ...urn('Users', '*', 'CanView'),
      }),
    ],
    ['in_use', remove(admin, `user-role/${role._id}`)],
    ['in_use', remove(admin, 'resources/Harvest')],
    ['built_in', admin.put(at('user-role/full_admin'), { policies: [] })],
    ['built_in', admin.put(at('policy/everything'), { grants: [] })],
    ...[
      'user-role/auditor',
      'policy/reading',
      'resources/User',
      'resource-action/User:CanView',
    ].map((path) => ['built_in', remove(admin, path)]),
  ];
  expect(await Promise.all(tries.map(([, made]) => outcome(made)))).toEqual(
    tries.map(([code]) => code),
  );

  await ok(admin.put('admin/permissions', { user_id: clerk.id, roles: [] }));
  for (const path of [`user-role/${role._id}`, `policy/${policy._id}`, 'resources/Harvest'])
    await ok(remove(admin, path));
  expect((await ok(admin.post('auth/check'))).user.authorization).toEqual(admin.user.authorization);
  expect(
    await app.rows(
      `select before->>'name' as name from audit_entries where action = 'role.removed'`,
    ),
  ).toEqual([{ name: 'Ɔsɛe’s desk' }]);

  // A change to a shipped role outlasts a restart, and keeps its translations.
  await ok(admin.put(at('user-role/finance'), { name: 'Finanzen', policies: ['money_reading'] }));
  await seedRoles(app.ctx);
  const { roles, policies, resources } = await ok(admin.get(at('schema')));
  expect(roles[1]).toMatchObject({
    names: { en: 'Finance', fr: 'Finances' },
    policies: ['money_reading'],
  });
  expect(JSON.stringify([roles, policies, resources])).not.toMatch(/"(access|church)\.\w+\./);
});

test('no edit raises the editor, and none leaves the platform without a full admin', async ({
  app,
  as,
}) => {
  const [admin, member, other] = [await as('admin'), await as('member'), await as('member2')];
  const special_allow = allowing(
    'Permission:CanView',
    'Permission:CanUpdate',
    'Log:CanView',
    'User:CanView',
  );
  const clerk = await as('clerk', {
    roles: ['support_agent'],
    special_allow,
    special_deny: [urn('User', member.id, 'CanView')],
  });
  const raising = [
    clerk.put(at('user-role/support_agent'), { grants: ['Log:CanView'] }),
    clerk.put(at('policy/support_desk'), { grants: ['Log:CanView'] }),
    clerk.put(at('user-role/finance'), { policies: [] }),
    clerk.post(at('user-role'), { name: 'Mine', policies: ['everything'] }),
    clerk.post(at('policy'), { name: 'Past my denial', grants: ['User:CanView'] }),
    clerk.put(at(clerk.id), { roles: [{ key: 'support_agent' }], special_allow }),
    clerk.put(at(other.id), { roles: [{ key: 'treasurer', church_id: app.grace._id }] }),
  ];
  expect(await Promise.all(raising.map(outcome))).toEqual(raising.map(() => 'beyond_own_rights'));
  expect(await outcome(clerk.put(at(member.id), { roles: [] }))).toBe('not_found');
  await ok(clerk.post(at('policy'), { name: 'Logs', grants: ['Log:CanView'] }));

  const copy = await ok(admin.post(at('user-role'), { name: 'Deputy', policies: ['everything'] }));
  const deputy = await as('deputy', { roles: [copy._id] });
  await as('hobbled', {
    roles: ['full_admin'],
    special_deny: [urn('Permission', '*', 'CanUpdate')],
  });
  const locking = [
    deputy.post(`admin/users/${admin.id}/deactivate`),
    deputy.put(`admin/admins/${admin.id}`, { roles: ['auditor'] }),
    deputy.post('admin/permissions', {
      user_id: admin.id,
      effect: 'deny',
      ...urn('Admin', '*', 'CanCreate'),
    }),
  ];
  expect(await Promise.all(locking.map(outcome))).toEqual(locking.map(() => 'last_full_admin'));
  expect(await outcome(admin.post('auth/account/close', { password: PASSWORD }))).toBe(
    'last_administrator',
  );
});
