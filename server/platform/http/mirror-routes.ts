import type { Call } from '#common/platform/api/call.ts';
import type { Route } from './route.ts';

/** The same handler at another address. */
export function aliasRoute(route: Route, path: string, changes: Partial<Call> = {}): Route {
  return { ...route, call: { ...route.call, path, ...changes } };
}

/** Each route under `auth/`, again under `admin/auth/`, where only admins' sessions are let in. */
export function withAdminAliases(routes: readonly Route[]): Route[] {
  return routes.flatMap((route) => {
    const { path, access } = route.call;
    if (!path.startsWith('auth/')) return [route];
    const own = access === 'signed_in' ? ({ grant: 'AdminArea:read' } as const) : access;
    return [route, aliasRoute(route, `admin/${path}`, { access: own, tag: 'Admin sign-in' })];
  });
}
