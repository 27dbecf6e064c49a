import { expect } from 'vitest';
import { ok, outcome, urn } from '#server/testing/test-accounts.ts';
import { allowing, test } from '#server/testing/test-admins.ts';

const ROLES = 'admin/permissions/user-role';

test('a role that may check in may open the events, and each other action brings its view too', async ({
  as,
}) => {
  const admin = await as('admin');
  const role = await ok(admin.post(ROLES, { name: 'Usher', grants: ['Event:CanCheckIn'] }));
  await ok((await as('usher', { roles: [role._id] })).get('admin/events'));

  const grants = ['Content:CanUpdate', 'Refund:CanCreate', 'Count:CanCreate'];
  expect((await ok(admin.post('admin/policies', { name: 'Desk', grants }))).grants).toEqual([
    'Content:CanUpdate',
    'Content:CanView',
    'Count:CanCreate',
    'Gift:CanView',
    'Refund:CanCreate',
  ]);
});

test('a special rule that allows an action allows its view, and a denial takes only what it names', async ({
  as,
}) => {
  const [admin, clerk] = [await as('admin'), await as('clerk', {})];
  const rule = (effect, action) =>
    ok(
      admin.post('admin/permissions', { user_id: clerk.id, effect, ...urn('Event', '*', action) }),
    );
  await rule('allow', 'CanCheckIn');
  await rule('deny', 'CanCheckIn');
  await ok(clerk.get('admin/events'));
});

test('nobody hands on a view that they are denied, by way of an action that brings it', async ({
  as,
}) => {
  const keeper = await as('keeper', {
    special_allow: allowing('Permission:CanUpdate', 'Event:CanCheckIn'),
    special_deny: allowing('Event:CanView'),
  });
  expect(await outcome(keeper.post(ROLES, { name: 'Usher', grants: ['Event:CanCheckIn'] }))).toBe(
    'beyond_own_rights',
  );
});
