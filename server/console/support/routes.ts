import { eq } from 'drizzle-orm';
import * as calls from '#common/console/api/support.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, withAdminAliases, type Route } from '#server/platform/http/route.ts';
import { singlePage } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { tickets } from '../core/tables/support.ts';
import { getInboxTicket, inboxListing } from './read-inbox.ts';
import { getAttachment, getTicket, listTickets, type Scope } from './read-tickets.ts';
import { postMessage, setTicketStatus } from './write-tickets.ts';

function own({ principal }: SignedInCaller): Scope {
  return eq(tickets.accountId, principal.user._id);
}

function visible({ principal }: SignedInCaller): Scope {
  return narrowById(principal, 'SupportTicket:CanView', tickets.id);
}

/** The answer to a change shows the whole ticket. */
function refuseUnseen({ principal }: SignedInCaller, _id: string): void {
  if (!principal.ability.can('SupportTicket:CanView', { _id })) throw new ApiError('forbidden');
}

export function supportRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return withAdminAliases([
    route(calls.listTickets, ({ query, caller }) => listTickets(db, own(caller), query)),
    route(calls.getTicket, ({ params, caller }) => getTicket(db, own(caller), params.id)),
    route(calls.getAttachment, ({ params, caller }) => getAttachment(db, own(caller), params)),
    route(calls.openTicket, ({ body, files, caller }) =>
      postMessage(ctx, { ...body, to: { subject: body.subject } }, files, caller),
    ),
    route(calls.replyToTicket, ({ params, body, files, caller }) =>
      postMessage(ctx, { ...body, to: params }, files, caller),
    ),

    listRoute(db, calls.listAllTickets, ({ query, caller }) =>
      inboxListing(db, visible(caller), query),
    ),
    route(calls.getAnyTicket, ({ params, caller }) =>
      getInboxTicket(db, visible(caller), params.id),
    ),
    route(calls.getAnyAttachment, ({ params, caller }) =>
      getAttachment(db, visible(caller), params),
    ),
    route(calls.answerTicket, ({ params, body, files, caller }) => {
      refuseUnseen(caller, params.id);
      return postMessage(ctx, { ...body, to: params, fromSupport: true }, files, caller);
    }),
    route(calls.setTicketStatus, async ({ params, body, caller }) => {
      refuseUnseen(caller, params.id);
      await setTicketStatus(ctx, params.id, body, caller);
      return getInboxTicket(db, undefined, params.id);
    }),
    route(calls.listSupportMessages, async ({ query, caller }) =>
      singlePage((await getInboxTicket(db, visible(caller), query.ticket_id)).messages),
    ),
    route(calls.sendSupportMessage, ({ body: { ticket_id: id, ...post }, files, caller }) => {
      refuseUnseen(caller, id);
      if (!caller.principal.ability.can('SupportTicket:CanUpdate', { _id: id }))
        throw new ApiError('forbidden');
      return postMessage(ctx, { ...post, to: { id }, fromSupport: true }, files, caller);
    }),
  ]);
}
