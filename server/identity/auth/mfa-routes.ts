import * as calls from '#common/identity/api/mfa.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { lockAccount } from '../core/account-store.ts';
import { deactivate, enroll, issueCodes, keepCodes, resendCode } from './manage-mfa.ts';
import { requestSecondFactor } from './request-second-factor.ts';
import { allowReset } from './reset-password.ts';
import { startSession } from './sessions.ts';
import { proofOf, verifyChallenge } from './verify-challenge.ts';

export function mfaRoutes(ctx: LocalContext): Route[] {
  return [
    route(calls.enrollMfa, ({ body, caller }) => enroll(ctx, body, caller)),
    route(calls.activateMfa, async (request) => ({
      recovery_codes: await issueCodes(
        ctx,
        'mfa_enroll',
        proofOf(request),
        request.body.until_kept,
      ),
    })),
    route(calls.authenticateMfa, (request) =>
      verifyChallenge(ctx, ['mfa_sign_in'], proofOf(request), (tx, { account, challenge }) =>
        startSession(tx, account, request.caller, challenge.data.keepSignedIn),
      ),
    ),
    route(calls.verifyMfaForReset, (request) =>
      verifyChallenge(ctx, ['mfa_reset'], proofOf(request), (tx, { account }) =>
        allowReset(tx, account),
      ),
    ),
    route(calls.requestMfaChange, ({ caller }) =>
      inTransaction(ctx, async (tx) => {
        const { user, session } = caller.principal;
        const details = { purpose: 'mfa_change', sessionId: session._id } as const;
        const { token, ...asked } = await requestSecondFactor(
          tx,
          await lockAccount(tx.db, user._id),
          details,
          caller,
        );
        return { ...asked, mfa_deactivation_token: token };
      }),
    ),
    route(calls.deactivateMfa, (request) => deactivate(ctx, proofOf(request))),
    route(calls.renewRecoveryCodes, async (request) => ({
      recovery_codes: await issueCodes(
        ctx,
        'mfa_change',
        proofOf(request),
        request.body.until_kept,
      ),
    })),
    route(calls.keepRecoveryCodes, (request) => keepCodes(ctx, proofOf(request))),
    route(calls.resendMfaCode, ({ bearer, caller }) => resendCode(ctx, bearer, caller)),
  ];
}
