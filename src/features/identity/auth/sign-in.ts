import type { NavigateFunction } from 'react-router-dom';
import type { ConfirmationSent, login } from '#common/identity/api/auth.ts';
import type { SignedIn } from '#common/identity/api/user.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { takeUsersLanguage } from '#src/features/platform/settings/account-language.ts';
import { newId } from '#src/lib/new-id.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { changeSession } from '#src/offline/session.ts';
import { noteActivity } from './last-activity.ts';
import { clearSteps, saveStep } from './step-token.ts';

/** Stores a new session. The guards then take the user where they wanted to go. */
export async function beginSession({
  access_token,
  refresh_token,
  outbox_key,
  ...check
}: SignedIn): Promise<void> {
  await clearSteps();
  noteActivity();
  await changeSession(() => ({
    accessToken: access_token,
    refreshToken: refresh_token,
    outboxKey: outbox_key,
    check,
  }));
  takeUsersLanguage(check.user).catch(() => undefined);
}

/** Goes to the page that takes the code which has just been sent. */
export async function goToConfirmation(
  navigate: NavigateFunction,
  sent: ConfirmationSent,
  hasPhone?: boolean,
): Promise<void> {
  const { confirm_account_token: byMail, confirm_phone_token: bySms = '', sent_to } = sent;
  await saveStep(byMail ? 'confirmAccountToken' : 'confirmPhoneToken', byMail ?? bySms, {
    sent_to,
    hasPhone,
  });
  await navigate(byMail ? '/auth/register/confirm-email' : '/auth/verify-phone');
}

/** Acts on the answer to a password or a sign-in code: begins the session, or goes to the step that it asks for. */
export async function continueSignIn(
  navigate: NavigateFunction,
  answer: CallOutput<typeof login>,
): Promise<void> {
  if ('access_token' in answer && !answer.session.locked) return beginSession(answer);
  await clearSteps();
  if ('access_token' in answer) {
    await saveStep('lockedSessionToken', answer.access_token, { held: answer });
    return navigate(`/auth/code/unlock${location.search}`, { replace: true });
  }
  if (!('mfa_access_token' in answer)) return goToConfirmation(navigate, answer);
  await saveStep('mfaAccessToken', answer.mfa_access_token, answer);
  return navigate(
    answer.mfa_method === 'app' ? '/security/authentication-app' : '/security/mfa-authentication',
  );
}

/** By this the server knows a device that its user has proved before. It then needs only a code, and has tries of its own. */
export function deviceSecret(): string {
  const kept = readStored('local', 'device_secret');
  if (typeof kept === 'string') return kept;
  const made = newId();
  writeStored('local', 'device_secret', made);
  return made;
}
