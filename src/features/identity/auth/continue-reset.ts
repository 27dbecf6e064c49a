import type { NavigateFunction } from 'react-router-dom';
import { checkPasswordResetToken, type ResetAllowed } from '#common/identity/api/auth.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { session } from '#src/offline/current-session.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { endSession } from './sign-out.ts';
import { saveStep } from './step-token.ts';

export async function goToNewPassword(
  navigate: NavigateFunction,
  allowed: ResetAllowed,
): Promise<void> {
  await saveStep('passwordResetToken', allowed.password_reset_token, allowed);
  await navigate('/auth/reset-password', { replace: true });
}

/** Proves a reset's link or code, and goes on to the MFA step or to the new password. */
export function continueReset(
  navigate: NavigateFunction,
  bearer: string,
  code?: string,
): Promise<Failure | undefined> {
  return runMutation(
    { call: checkPasswordResetToken, body: { code } },
    async (answer) => {
      if ('password_reset_token' in answer) return goToNewPassword(navigate, answer);
      // The second step's page is for guests.
      const wasSignedIn = session.get() !== null;
      await endSession();
      await saveStep('mfaPasswordResetToken', answer.mfa_password_reset_token, answer);
      const next = '/auth/forgot-password-mfa';
      // Ending a session replaces the router that this navigates.
      return wasSignedIn ? location.replace(next) : navigate(next, { replace: true });
    },
    { bearer },
  );
}
