import * as calls from '#common/messaging/api/broadcasts.ts';
import type { Context } from '#server/platform/context.ts';
import { listRoute, route, withAdminAliases, type Route } from '#server/platform/http/route.ts';
import {
  broadcastListing,
  exportResults,
  getBroadcast,
  recipientListing,
} from './list-broadcasts.ts';
import { findByToken, holderOf, readOptOut, setOptOut } from './opt-outs.ts';
import { previewAudience, startBroadcast, stopBroadcast } from './start-broadcast.ts';

export function broadcastRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  return withAdminAliases([
    route(calls.previewBroadcast, ({ query }) => previewAudience(ctx, query)),
    route(calls.sendBroadcast, ({ body, caller }) => startBroadcast(ctx, body, caller)),
    listRoute(db, calls.listBroadcasts, ({ query, caller }) =>
      broadcastListing(db, caller.principal, query),
    ),
    route(calls.getBroadcast, ({ params }) => getBroadcast(db, params.id)),
    route(calls.cancelBroadcast, ({ params, caller }) => stopBroadcast(ctx, params.id, caller)),
    listRoute(db, calls.listRecipients, async ({ params, query, caller }) => {
      const { _id } = await getBroadcast(db, params.id);
      return recipientListing(db, caller.principal, _id, query);
    }),
    route(calls.exportRecipients, ({ params, query, caller }) =>
      exportResults(ctx, params.id, query, caller),
    ),

    route(calls.getOptOutByLink, async ({ params }) =>
      readOptOut(db, await findByToken(db, params.token)),
    ),
    route(calls.setOptOutByLink, async ({ params, body, caller }) => {
      const recipient = await findByToken(db, params.token);
      return setOptOut(
        ctx,
        recipient,
        body.opted_out,
        { kind: 'broadcast', id: recipient.broadcastId },
        caller,
      );
    }),
    route(calls.getOwnOptOut, async ({ caller }) =>
      readOptOut(db, await holderOf(db, caller.principal.personId)),
    ),
    route(calls.setOwnOptOut, async ({ body, caller }) => {
      const { personId, user } = caller.principal;
      return setOptOut(
        ctx,
        await holderOf(db, personId),
        body.opted_out,
        { kind: 'account', id: user._id },
        caller,
      );
    }),
  ]);
}
