import * as calls from '#common/identity/api/administration.ts';
import {
  addSpecialRule,
  getAccess,
  listAccess,
  replaceAccess,
} from '#common/identity/api/user-access.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, route, type Route } from '#server/platform/http/route.ts';
import { describeUser } from '../auth/describe-user.ts';
import { resetPassword } from '../auth/reset-password.ts';
import { accountRoutes } from './account-routes.ts';
import { explainAccess, listHolders, visibleHolders } from './explain-access.ts';
import { sendAdminInvitation } from './invite-admin.ts';
import { addRule, setAccess } from './set-access.ts';

export function administrationRoutes(ctx: LocalContext): Route[] {
  const inviting = route(calls.inviteAdmin, async ({ body, caller }) => {
    const { id } = await sendAdminInvitation(
      ctx,
      { ...body, language: body.language ?? caller.language },
      caller,
    );
    return describeUser(ctx, id);
  });
  const settingAccess = route(calls.setUserAccess, async ({ params, body, caller }) => {
    await setAccess(ctx, params.id, body, caller);
    return describeUser(ctx, params.id);
  });
  return [
    inviting,
    aliasRoute(inviting, 'admin/admin-users'),
    // Admins never register themselves: to register one is to invite them.
    aliasRoute(inviting, 'admin/auth/register'),
    route(calls.acceptInvitation, ({ bearer, body, caller }) =>
      resetPassword(ctx, bearer, body, caller),
    ),
    ...accountRoutes(ctx),

    settingAccess,
    aliasRoute(settingAccess, 'admin/permissions/:id'),
    route(listAccess, ({ query, caller }) => listHolders(ctx, caller.principal, query)),
    route(getAccess, ({ params, caller }) =>
      explainAccess(ctx, caller.principal, params.id, visibleHolders(caller.principal)),
    ),
    route(addSpecialRule, async ({ body: { user_id: id, effect, ...rule }, caller }) => {
      await addRule(ctx, id, effect, rule, caller);
      return explainAccess(ctx, caller.principal, id);
    }),
    route(replaceAccess, async ({ body: { user_id: id, ...wanted }, caller }) => {
      await setAccess(ctx, id, wanted, caller);
      return explainAccess(ctx, caller.principal, id);
    }),
  ];
}
