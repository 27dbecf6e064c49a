import * as calls from '#common/api/api-keys.ts';
import { DONE } from '#common/api/fields.ts';
import type { LocalContext } from '../../context.ts';
import { route, type Route } from '../../http/route.ts';
import { readPage } from '../../lists/listing.ts';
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
