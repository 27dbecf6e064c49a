import * as calls from '#common/identity/api/church-users.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { inviteToChurch } from './invite-church-user.ts';
import { churchUserListing, exportUserList, getUserAt } from './list-church-users.ts';
import { changeChurchUser, dismissChurchUser } from './manage-church-users.ts';

export function churchUserRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const viewed = async ({ principal }: SignedInCaller, id?: string): Promise<string> =>
    (await requireChurchScope(db, principal, 'ChurchUser:CanView', id)).church.id;
  const managed = async ({ principal }: SignedInCaller, id?: string): Promise<Church> =>
    (await requireChurchScope(db, principal, 'ChurchUser:CanUpdate', id)).church;
  return [
    listRoute(db, calls.listChurchUsers, async ({ query, caller }) =>
      churchUserListing(ctx, await viewed(caller, query.church_id), caller.principal, query),
    ),
    route(calls.exportChurchUsers, async ({ query, caller }) =>
      exportUserList(ctx, await viewed(caller, query.church_id), query, caller),
    ),
    route(calls.getChurchUser, async ({ params, query, caller }) =>
      getUserAt(ctx, await viewed(caller, query.church_id), params.id, caller.principal),
    ),
    route(calls.inviteChurchUser, async ({ body, caller }) =>
      inviteToChurch(ctx, await managed(caller, body.church_id), body, caller),
    ),
    route(calls.editChurchUser, async ({ params, body, caller }) =>
      changeChurchUser(ctx, await managed(caller, body.church_id), params.id, body, caller),
    ),
    route(calls.removeChurchUser, async ({ params, query, body, caller }) =>
      dismissChurchUser(
        ctx,
        await managed(caller, body?.church_id ?? query.church_id),
        params.id,
        caller,
      ),
    ),
  ];
}
