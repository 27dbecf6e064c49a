import * as calls from '#common/api/administration.ts';
import { DONE } from '#common/api/fields.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { alsoAt } from '../../http/mirror-routes.ts';
import { route, type Route } from '../../http/route.ts';
import { sendAccountMessage } from '../accounts/account-messages.ts';
import { auditAccount } from '../accounts/account-store.ts';
import { refuseUnsendable } from '../accounts/contact.ts';
import { describeUser } from '../auth/describe-user.ts';
import { resetPassword } from '../auth/reset-password.ts';
import { readEmail } from '../people/read-contact.ts';
import { prepareInvitation } from './invite-admin.ts';
import { expirePassword, refuseBeyondOwnRights, setAccess, setActive } from './manage-users.ts';

export function administrationRoutes(ctx: LocalContext): Route[] {
  const inviting = route(calls.inviteAdmin, ({ body, caller }) =>
    inTransaction(ctx, async (tx) => {
      const { language = caller.language, roles } = body;
      const email = readEmail(body.email, 'email');
      refuseUnsendable(tx.config, 'email', 'email');
      const { account, link, expiresAt } = await prepareInvitation(
        tx,
        { ...body, email, language },
        (invited) => refuseBeyondOwnRights(tx, invited, caller),
      );
      await sendAccountMessage(
        tx,
        { channel: 'email', recipient: email },
        { kind: 'invitation', accountId: account.id, language, link, secretUntil: expiresAt },
      );
      await auditAccount(tx, account, 'invited', caller, { after: { roles } });
      return describeUser(tx, account.id);
    }),
  );
  return [
    inviting,
    // Admins never register themselves: to register one is to invite them.
    alsoAt(inviting, 'admin/auth/register'),
    route(calls.acceptInvitation, ({ bearer, body, caller }) =>
      resetPassword(ctx, bearer, body.password, caller).then(() => DONE),
    ),

    route(calls.deactivateUser, ({ params, caller }) =>
      setActive(ctx, params.id, false, caller).then(() => DONE),
    ),
    route(calls.approveUser, ({ params, caller }) =>
      setActive(ctx, params.id, true, caller).then(() => DONE),
    ),
    route(calls.expirePassword, ({ params, caller }) =>
      expirePassword(ctx, params.id, caller).then(() => DONE),
    ),
    route(calls.setUserAccess, async ({ params, body, caller }) => {
      await setAccess(ctx, params.id, body, caller);
      return describeUser(ctx, params.id);
    }),
  ];
}
