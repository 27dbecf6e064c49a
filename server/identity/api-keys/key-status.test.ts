import { expect } from 'vitest';
import { ok, urn } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-admins.ts';

test('a key whose maker has lost its rights is not listed as active, and one that lost some names them', async ({
  as,
}) => {
  const [admin, maker] = [await as('admin'), await as('books', { roles: ['finance'] })];
  await ok(maker.post('admin/api-keys', { name: 'A', scopes: ['transactions', 'givers'] }));
  await ok(maker.post('admin/api-keys', { name: 'B', scopes: ['transactions', 'settlements'] }));
  await ok(
    admin.put(`admin/permissions/users/${maker.id}`, {
      roles: [{ key: 'finance' }],
      special_deny: [urn('Gift', '*', 'CanView')],
    }),
  );
  expect((await ok(admin.get('admin/api-keys?sort=name'))).data).toMatchObject([
    { status: 'rights_lost' },
    { status: 'active', lost_scopes: ['transactions'] },
  ]);
  expect((await ok(admin.get('admin/api-keys?status=active'))).data).toMatchObject([{ name: 'B' }]);
});
