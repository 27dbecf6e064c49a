import { expect } from 'vitest';
import { ok, outcome, urn } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-admins.ts';
import { fullAdminIds } from './change-rights.ts';

test('full admins who all remove one another at once leave one standing, and of two editors one wins', async ({
  app,
  as,
}) => {
  const admins = [await as('admin')];
  for (const name of ['second', 'third']) admins.push(await as(name, { roles: ['full_admin'] }));
  const { version } = await ok(admins[0].get('admin/permissions/user-role/auditor'));
  const edits = admins.map((by, index) =>
    outcome(by.put('admin/permissions/user-role/auditor', { name: `Name ${index}`, version })),
  );
  expect((await Promise.all(edits)).toSorted((a, b) => a.localeCompare(b))).toEqual([
    'ok',
    'stale_edit',
    'stale_edit',
  ]);

  const ways = [
    (by, { id }) => by.post(`admin/admins/${id}/deactivate`),
    (by, { id }) => by.put(`admin/admins/${id}`, { roles: [] }),
    (by, { id }) =>
      by.post('admin/permissions', {
        user_id: id,
        effect: 'deny',
        ...urn('Permission', '*', 'CanUpdate'),
      }),
  ];
  await Promise.all(
    admins.flatMap((by, index) =>
      admins.filter((other) => other !== by).map((other) => ways[index](by, other)),
    ),
  );
  expect(await fullAdminIds(app.ctx.db)).toHaveLength(1);
});
