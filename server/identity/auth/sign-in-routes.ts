import * as calls from '#common/identity/api/auth.ts';
import * as codeCalls from '#common/identity/api/code-sign-in.ts';
import * as invitationCalls from '#common/identity/api/invitations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, route, withAdminAliases, type Route } from '#server/platform/http/route.ts';
import { readPublicSettings } from '#server/platform/installation/settings.ts';
import { canSendBy } from '../core/contact.ts';
import { acceptInvitation, declineInvitation, describeInvitation } from './answer-invitation.ts';
import { confirmContact, resendConfirmation } from './confirm-contact.ts';
import { mfaRoutes } from './mfa-routes.ts';
import { refreshSession } from './refresh-session.ts';
import { register } from './register.ts';
import { requestSignInCode } from './request-sign-in-code.ts';
import { checkResetToken, requestReset, resetPassword } from './reset-password.ts';
import { describeTokenCheck, endSession, expireSession } from './sessions.ts';
import { signInByCode, startAfresh } from './sign-in-by-code.ts';
import { signIn } from './sign-in.ts';
import { unlockSession } from './unlock-session.ts';
import { proofOf } from './verify-challenge.ts';

export function signInRoutes(ctx: LocalContext): Route[] {
  const mfa = mfaRoutes(ctx);
  const requestingReset = route(calls.requestPasswordReset, ({ body, caller }) =>
    requestReset(ctx, body.username, caller),
  );
  return [
    route(calls.login, ({ body, caller }) => signIn(ctx, body, caller)),
    route({ ...calls.login, path: 'admin/auth/login' }, ({ body, caller }) =>
      signIn(ctx, body, caller, { adminsOnly: true }),
    ),
    route(codeCalls.requestSignInCode, ({ body, caller }) => requestSignInCode(ctx, body, caller)),
    route(codeCalls.confirmSignInCode, (request) =>
      signInByCode(ctx, proofOf(request), request.body),
    ),
    route(codeCalls.unlockSession, ({ body, caller }) => unlockSession(ctx, body, caller)),
    route(codeCalls.startAfresh, ({ body, caller }) => startAfresh(ctx, body ?? {}, caller)),
    route(calls.register, ({ body, files, caller }) => register(ctx, body, files, caller)),
    route(calls.registerChurch, ({ body, files, caller }) => register(ctx, body, files, caller)),
    route(invitationCalls.checkInvitation, ({ bearer }) => describeInvitation(ctx, bearer)),
    route(invitationCalls.acceptInvitationByLink, ({ bearer, body, caller }) =>
      acceptInvitation(ctx, bearer, body.password, caller),
    ),
    route(invitationCalls.declineInvitation, ({ bearer, caller }) =>
      declineInvitation(ctx, bearer, caller),
    ),
    requestingReset,
    aliasRoute(requestingReset, 'auth/church/request-password-reset'),
    aliasRoute(requestingReset, 'admin/auth/request-password-reset'),
    ...mfa.map((each) => aliasRoute(each, each.call.path.replace('auth/', ''))),

    ...withAdminAliases([
      ...mfa,
      route(calls.refresh, ({ body, caller }) => refreshSession(ctx, body.refresh_token, caller)),
      route(calls.check, ({ caller }) => describeTokenCheck(ctx.db, caller.principal)),
      route(calls.logout, ({ caller }) => endSession(ctx, caller.principal.session._id, caller)),
      route(calls.abandonSession, ({ params, body, caller }) =>
        (body?.unsent ? expireSession : endSession)(ctx, params.id, caller),
      ),
      route(calls.getRegistrationSettings, async () => ({
        ...(await readPublicSettings(ctx.db)),
        channels: (['email', 'sms'] as const).filter((channel) => canSendBy(ctx.config, channel)),
        demo_logins: ctx.config.demoLogins,
      })),
      route(calls.confirmEmail, (request) =>
        confirmContact(ctx, 'email', proofOf(request), request.body ?? undefined),
      ),
      route(calls.confirmPhone, (request) => confirmContact(ctx, 'sms', proofOf(request))),
      route(calls.resendConfirmation, ({ bearer, body, caller }) =>
        resendConfirmation(ctx, bearer, body?.channel, caller),
      ),
      route(calls.checkPasswordResetToken, (request) => checkResetToken(ctx, proofOf(request))),
      route(calls.resetPassword, ({ bearer, body, caller }) =>
        resetPassword(ctx, bearer, body, caller),
      ),
    ]),
  ];
}
