import * as calls from '#common/api/auth.ts';
import { DONE } from '#common/api/fields.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { alsoAt, forAdminsToo } from '../../http/mirror-routes.ts';
import { route, type Caller, type Route } from '../../http/route.ts';
import { lockAccount } from '../accounts/account-store.ts';
import { canSendBy } from '../accounts/contact.ts';
import { readPublicSettings } from '../installation/settings.ts';
import { askSecondStep } from './ask-second-step.ts';
import { confirmContact, resendConfirmation } from './confirm-contact.ts';
import { endSession } from './end-session.ts';
import { activate, deactivate, enroll, renewCodes, resendCode } from './manage-mfa.ts';
import { proveChallenge, type Proof } from './prove-challenge.ts';
import { refreshSession } from './refresh-session.ts';
import { register } from './register.ts';
import { allowReset, checkResetToken, requestReset, resetPassword } from './reset-password.ts';
import { checkOf, startSession } from './sessions.ts';
import { signIn } from './sign-in.ts';

function proofOf({
  bearer,
  body,
  caller,
}: {
  bearer: string;
  body?: { code?: string } | null;
  caller: Caller;
}): Proof {
  return { bearer, code: body?.code, caller };
}

function mfaRoutes(ctx: LocalContext): Route[] {
  return [
    route(calls.enrollMfa, ({ body, caller }) => enroll(ctx, body, caller)),
    route(calls.activateMfa, async (request) => ({
      recovery_codes: await activate(ctx, proofOf(request)),
    })),
    route(calls.authenticateMfa, (request) =>
      proveChallenge(ctx, ['mfa_sign_in'], proofOf(request), (tx, { account, challenge }) =>
        startSession(tx, account, request.caller, challenge.data.keepSignedIn),
      ),
    ),
    route(calls.verifyMfaForReset, (request) =>
      proveChallenge(ctx, ['mfa_reset'], proofOf(request), (tx, { account }) =>
        allowReset(tx, account),
      ),
    ),
    route(calls.requestMfaChange, ({ caller }) =>
      inTransaction(ctx, async (tx) => {
        const { user, session } = caller.principal;
        const details = { purpose: 'mfa_change', sessionId: session._id } as const;
        const { token, ...asked } = await askSecondStep(
          tx,
          await lockAccount(tx.db, user._id),
          details,
          caller,
        );
        return { ...asked, mfa_deactivation_token: token };
      }),
    ),
    route(calls.deactivateMfa, (request) => deactivate(ctx, proofOf(request)).then(() => DONE)),
    route(calls.renewRecoveryCodes, async (request) => ({
      recovery_codes: await renewCodes(ctx, proofOf(request)),
    })),
    route(calls.resendMfaCode, ({ bearer, caller }) =>
      resendCode(ctx, bearer, caller).then(() => DONE),
    ),
  ];
}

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
    route(calls.register, ({ body, files, caller }) => register(ctx, body, files, caller)),
    route(calls.registerChurch, ({ body, files, caller }) => register(ctx, body, files, caller)),
    requestingReset,
    alsoAt(requestingReset, 'auth/church/request-password-reset'),
    alsoAt(requestingReset, 'admin/auth/request-password-reset'),
    ...mfa.map((each) => alsoAt(each, each.call.path.replace('auth/', ''))),

    ...forAdminsToo([
      ...mfa,
      route(calls.refresh, ({ body, caller }) => refreshSession(ctx, body.refresh_token, caller)),
      route(calls.check, ({ caller }) => checkOf(caller.principal)),
      route(calls.logout, ({ caller }) =>
        endSession(ctx, caller.principal.session._id, caller).then(() => DONE),
      ),
      route(calls.abandonSession, ({ params, caller }) =>
        endSession(ctx, params.id, caller).then(() => DONE),
      ),
      route(calls.getRegistrationSettings, async () => ({
        ...(await readPublicSettings(ctx.db)),
        channels: (['email', 'sms'] as const).filter((channel) => canSendBy(ctx.config, channel)),
        demo_logins: ctx.config.demoLogins,
      })),
      route(calls.confirmEmail, (request) => confirmContact(ctx, 'email', proofOf(request))),
      route(calls.confirmPhone, (request) => confirmContact(ctx, 'sms', proofOf(request))),
      route(calls.resendConfirmation, ({ bearer, body, caller }) =>
        resendConfirmation(ctx, bearer, body?.channel, caller),
      ),
      route(calls.checkPasswordResetToken, (request) => checkResetToken(ctx, proofOf(request))),
      route(calls.resetPassword, ({ bearer, body, caller }) =>
        resetPassword(ctx, bearer, body.password, caller).then(() => DONE),
      ),
    ]),
  ];
}
