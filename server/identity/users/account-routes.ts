import { holdsEveryGrant } from '#common/identity/access/compare-rights.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import * as calls from '#common/identity/api/admin-users.ts';
import {
  approveUser,
  deactivateUser,
  expirePassword as expireCall,
} from '#common/identity/api/administration.ts';
import * as contactCalls from '#common/identity/api/contact-changes.ts';
import type { Call } from '#common/platform/api/call.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, listRoute, route, type Route } from '#server/platform/http/route.ts';
import { readSchema } from '../core/read-schema.ts';
import { confirmContactChange, withdrawContactChange } from './change-contacts.ts';
import { editAccount } from './edit-account.ts';
import {
  accountListing,
  describeAccount,
  exportAccounts,
  findAccount,
  visibleAdmins,
  visibleUsers,
} from './list-accounts.ts';
import {
  approveAccount,
  deactivateAccount,
  expirePassword,
  removePhoto,
  resetSecondStep,
  type AccountChange,
} from './manage-users.ts';
import { readGiving } from './read-giving.ts';
import { sendConfirmationAgain } from './resend-confirmation.ts';

const ACTIONS = [
  [deactivateUser, deactivateAccount],
  [approveUser, approveAccount],
  [expireCall, expirePassword],
  [calls.removeAvatar, removePhoto],
  [calls.resendConfirmation, sendConfirmationAgain],
  [calls.resetMfa, resetSecondStep],
  [contactCalls.withdrawContactChange, withdrawContactChange],
] as const;

/** What can be done to a user can be done to an admin too, under the admins' own path and grant. */
function actionRoutes(ctx: LocalContext): Route[] {
  const under = (grant: AccountChange['grant'], section: string, tag: string): Route[] => {
    const moved = <C extends Call>(call: C): Omit<C, 'access'> & { access: { grant: Grant } } => ({
      ...call,
      path: call.path.replace('users', section),
      tag,
      access: { grant },
    });
    return [
      ...ACTIONS.map(([call, act]) =>
        route(moved(call), ({ params, caller }) => act(ctx, { id: params.id, caller, grant })),
      ),
      route(moved(contactCalls.confirmContactChange), ({ params, body, caller }) =>
        confirmContactChange(ctx, { id: params.id, caller, grant }, body.due_at),
      ),
    ];
  };
  return [
    ...under('User:CanUpdate', 'users', 'Users'),
    ...under('Admin:CanUpdate', 'admins', 'Admins'),
  ];
}

export function accountRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const admins = [
    listRoute(db, calls.listAdmins, ({ query, caller }) =>
      accountListing(ctx, visibleAdmins(caller.principal), query),
    ),
    route(calls.getAdmin, ({ params, caller: { principal } }) =>
      describeAccount(ctx, principal, visibleAdmins(principal), params.id),
    ),
    route(calls.editAdmin, async ({ params: { id }, body, caller }) => {
      await editAccount(ctx, { id, caller, grant: 'Admin:CanUpdate' }, body);
      return describeAccount(ctx, caller.principal, undefined, id);
    }),
  ];
  return [
    ...admins,
    ...admins.map((each) => aliasRoute(each, each.call.path.replace('admins', 'admin-users'))),
    route(calls.listAdminRoles, async ({ caller }) => ({
      data: (await readSchema(db)).roles
        .filter((role) => role.kind === 'admin')
        .map((role) => ({
          ...role,
          assignable: holdsEveryGrant(caller.principal.user.ability, role.all_grants),
        })),
    })),

    listRoute(db, calls.listUsers, ({ query, caller }) =>
      accountListing(ctx, visibleUsers(caller.principal), query),
    ),
    route(calls.exportUsers, ({ query, caller }) => exportAccounts(ctx, query, caller)),
    route(calls.getUser, ({ params, caller: { principal } }) =>
      describeAccount(ctx, principal, visibleUsers(principal), params.id),
    ),
    route(calls.getUserGiving, async ({ params, caller: { principal } }) =>
      readGiving(
        db,
        principal,
        (await findAccount(db, visibleUsers(principal), params.id)).personId,
      ),
    ),
    route(calls.editUser, async ({ params: { id }, body, files, caller }) => {
      await editAccount(ctx, { id, caller, grant: 'User:CanUpdate' }, body, files[0]);
      return describeAccount(ctx, caller.principal, undefined, id);
    }),
    ...actionRoutes(ctx),
  ];
}
