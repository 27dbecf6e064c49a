import type { NavigateFunction } from 'react-router-dom';
import type { ConfirmationSent } from '#common/identity/api/auth.ts';
import type { SignedIn } from '#common/identity/api/user.ts';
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

/** By this the server knows a device that has given a password before, and lets it try when others may not. */
export function deviceSecret(): string {
  const kept = readStored('local', 'device_secret');
  if (typeof kept === 'string') return kept;
  const made = newId();
  writeStored('local', 'device_secret', made);
  return made;
}
