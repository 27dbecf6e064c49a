import * as calls from '#common/identity/api/api-keys.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { getKey, keyListing, makeKey, revokeKey } from './api-keys.ts';

export function apiKeyRoutes(ctx: LocalContext): Route[] {
  return [
    listRoute(ctx.db, calls.listApiKeys, ({ query, caller }) =>
      keyListing(ctx, caller.principal, query),
    ),
    route(calls.getApiKey, ({ params }) => getKey(ctx, params.id)),
    route(calls.addApiKey, ({ body, caller }) => makeKey(ctx, body, caller)),
    route(calls.revokeApiKey, ({ params, caller }) => revokeKey(ctx, params.id, caller)),
  ];
}
