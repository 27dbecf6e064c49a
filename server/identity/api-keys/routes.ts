import * as calls from '#common/identity/api/api-keys.ts';
import { DONE } from '#common/platform/api/fields.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { readPage } from '#server/platform/lists/listing.ts';
import { getKey, keyListing, makeKey, revokeKey } from './api-keys.ts';

export function apiKeyRoutes(ctx: LocalContext): Route[] {
  return [
    route(calls.listApiKeys, async ({ query, caller }) =>
      readPage(ctx.db, await keyListing(ctx, caller.principal, query), query),
    ),
    route(calls.getApiKey, ({ params }) => getKey(ctx, params.id)),
    route(calls.addApiKey, ({ body, caller }) => makeKey(ctx, body, caller)),
    route(calls.revokeApiKey, ({ params, caller }) =>
      revokeKey(ctx, params.id, caller).then(() => DONE),
    ),
  ];
}
