import { expect } from 'vitest';
import { getAccount } from '#server/identity/core/account-store.ts';
import { writeRights } from '#server/identity/core/change-rights.ts';
import { ok, outcome, test, urn } from '#server/testing/test-accounts.ts';

const GROUPS = 'admin/client-groups';

test('a group is named once, filled by search, exported and removed', async ({ app, users }) => {
  const [admin, member] = [await users.signIn('admin'), await users.signIn('member')];
  const fields = {
    name: 'Ɔsɛe Choir',
    description: 'Not for the public',
    church_id: app.grace._id,
  };
  const choir = await ok(admin.post(GROUPS, fields));
  const at = `${GROUPS}/${choir._id}`;
  expect(await outcome(admin.post(GROUPS, { ...fields, name: 'osee choir' }))).toBe(
    'group_name_taken',
  );
  const everywhere = await ok(admin.post(GROUPS, { name: fields.name }));
  expect((await ok(users.guest.get('client-groups?q=osee'))).data).toEqual(
    expect.arrayContaining([choir, everywhere].map(({ _id, name }) => ({ _id, name }))),
  );

  const find = async (group, q) =>
    (await ok(admin.get(`${GROUPS}/${group._id}/candidates?q=${q}`))).data;
  const [singer] = await find(choir, '0240002000');
  const [outsider] = await find(everywhere, 'bethel@example.org');
  const noAccount = (await find(choir, '')).find((person) => person.account_id === null);
  expect(singer).toMatchObject({
    name: member.user.name,
    account_id: member.id,
    phone: '••• 2000',
  });
  const add = (...people) =>
    admin.post(`${at}/members`, { person_ids: people.map(({ _id }) => _id) });
  expect(await outcome(add(singer, outsider))).toBe('not_found');
  expect((await ok(add(noAccount))).member_count).toBe(1);
  expect((await ok(add(singer, singer, noAccount))).member_count).toBe(2);
  expect(await find(choir, '0240002000')).toEqual([]);

  await ok(admin.put(at, { name: 'Youth Choir', version: choir.version }));
  expect(await outcome(admin.put(at, { name: 'Other', version: choir.version }))).toBe(
    'stale_edit',
  );
  expect(await ok(admin.get(at))).toMatchObject({
    description: fields.description,
    church: { _id: app.grace._id },
  });
  expect((await ok(member.post('auth/check'))).client_group).toEqual({
    _id: choir._id,
    name: 'Youth Choir',
  });
  expect(String(await ok(admin.get(`${at}/members/export/all`)))).toContain(
    `${singer.name},Grace Assembly,••• 2000`,
  );

  const account = await getAccount(app.ctx.db, admin.id);
  await writeRights(app.ctx.db, account, {
    roles: admin.user.roles,
    special_deny: [urn('User', member.id, 'CanView'), urn('Group', everywhere._id, 'CanView')],
  });
  expect((await ok(admin.get(`${at}/members`))).data).toEqual([noAccount]);
  expect((await ok(admin.get(GROUPS))).data).toMatchObject([{ _id: choir._id }]);

  expect((await ok(admin.send('DELETE', `${at}/members/${noAccount._id}`))).member_count).toBe(1);
  await ok(admin.send('DELETE', at));
  expect((await ok(member.post('auth/check'))).client_group).toBeNull();
  expect(await app.count(`audit_entries where subject_id = '${choir._id}'`)).toBe(7);
});
