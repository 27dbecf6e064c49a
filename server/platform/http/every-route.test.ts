import { expect, onTestFinished } from 'vitest';
import { GATES } from '#common/identity/access/gates.ts';
import { getPermissionSchema } from '#common/identity/api/administration.ts';
import { listNotifications } from '#common/identity/api/profile.ts';
import { getInstallation } from '#common/platform/api/installation.ts';
import { createApi } from '#server/app.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { openApiPath, pathsAt, walkRoutes } from '#server/testing/walk-routes.ts';
import { ApiError } from '../api-error.ts';
import { buildServer } from './build-server.ts';

test('every route answers each kind of caller as it declares', async ({ app, users }) => {
  const { routes } = createApi(app.ctx);
  const paths = await pathsAt(app.origin);
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(routes.map(({ call }) => `${call.method} ${openApiPath(call)}`).toSorted()).toEqual(
    served.toSorted(),
  );

  const { user } = await users.addAdmin(await users.signIn('admin'), 'ungranted');
  expect(user.ability.map((rule) => rule.subject)).toEqual(['AppRoot', 'AuthRoute', 'AdminArea']);

  expect(await walkRoutes(app.origin, routes), 'guest').toEqual([]);
  for (const role of ['member', 'grace', 'ungranted', 'admin']) {
    expect(
      await walkRoutes(app.origin, routes, { signIn: () => users.signIn(role) }),
      role,
    ).toEqual([]);
  }
});

test('each gate stops every route that does not pass it, and no other', async ({ app, users }) => {
  const { routes } = createApi(app.ctx);
  const admin = await users.signIn('admin');
  const set = (name, values) => ok(admin.put(`admin/settings/${name}`, values));
  const change = (role, how) =>
    app.rows(`update accounts set ${how} where email = '${role}@example.org'`);
  const gates = {
    password_expired: ['member2', () => change('member2', 'must_change_password = true')],
    phone_not_verified: ['grace', () => change('grace', 'phone_confirmed = false')],
    onboarding_required: ['newchurch'],
    church_pending: ['pending'],
    church_declined: ['declined'],
    maintenance: ['member', () => set('general_settings', { enable_maintenance_mode: true })],
    mfa_required: [
      'admin',
      async () => {
        await set('general_settings', { enable_maintenance_mode: false });
        await set('security_settings', { require_admin_mfa: true });
      },
    ],
  };
  expect(Object.keys(gates).toSorted()).toEqual(GATES.toSorted());

  for (const [gate, [role, shut]] of Object.entries(gates)) {
    await shut?.();
    expect(
      await walkRoutes(app.origin, routes, { gate, signIn: () => users.signIn(role) }),
      gate,
    ).toEqual([]);
  }
});

test('the walk finds a route that lets in too many, one that refuses too many, and one that breaks', async ({
  app,
  users,
}) => {
  const routes = [
    { call: getPermissionSchema, handle: () => ({ resources: [], policies: [], roles: [] }) },
    { call: listNotifications, handle: () => Promise.reject(new ApiError('forbidden')) },
    { call: getInstallation, handle: () => Promise.reject(new Error('Broken')) },
  ];
  const lax = await buildServer(app.ctx, { routes, admit: () => Promise.resolve(undefined) }, null);
  onTestFinished(() => lax.close());
  const origin = await lax.listen({ port: 0, host: '127.0.0.1' });

  expect(await walkRoutes(origin, routes, { signIn: () => users.signIn('member') })).toEqual([
    'GET admin/permissions/schema: 200, not forbidden',
    'GET auth/notifications: forbidden, not let in',
    'GET installation: internal_error, not let in',
  ]);
});
