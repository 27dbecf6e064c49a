import { eq } from 'drizzle-orm';
import * as calls from '#common/api/support.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import { forAdminsToo } from '../../http/mirror-routes.ts';
import { route, type Route, type SignedInCaller } from '../../http/route.ts';
import { narrowById } from '../permissions/narrow-by-id.ts';
import { getAttachment, getTicket, listTickets, type Scope } from './read-tickets.ts';
import { tickets } from './tables.ts';
import { postMessage } from './write-tickets.ts';

function own({ principal }: SignedInCaller): Scope {
  return eq(tickets.accountId, principal.user._id);
}

function visible({ principal }: SignedInCaller): Scope {
  return narrowById(principal, 'SupportTicket:CanView', tickets.id);
}

export function supportRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return forAdminsToo([
    route(calls.listTickets, ({ query, caller }) => listTickets(db, own(caller), query)),
    route(calls.getTicket, ({ params, caller }) => getTicket(db, own(caller), params.id)),
    route(calls.getAttachment, ({ params, caller }) => getAttachment(db, own(caller), params)),
    route(calls.openTicket, ({ body, files, caller }) =>
      postMessage(ctx, { ...body, to: { subject: body.subject } }, files, caller),
    ),
    route(calls.replyToTicket, ({ params, body, files, caller }) =>
      postMessage(ctx, { ...body, to: params }, files, caller),
    ),

    route(calls.listAllTickets, ({ query, caller }) => listTickets(db, visible(caller), query)),
    route(calls.getAnyTicket, ({ params, caller }) => getTicket(db, visible(caller), params.id)),
    route(calls.getAnyAttachment, ({ params, caller }) =>
      getAttachment(db, visible(caller), params),
    ),
    route(calls.answerTicket, ({ params, body, files, caller }) => {
      // The answer shows the whole ticket.
      if (!caller.principal.ability.can('SupportTicket:CanView', { _id: params.id }))
        throw new ApiError('forbidden');
      return postMessage(ctx, { ...body, to: params, fromSupport: true }, files, caller);
    }),
  ]);
}
