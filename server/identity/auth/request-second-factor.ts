import type { MfaAsked } from '#common/identity/api/auth.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Caller } from '#server/platform/principal.ts';
import { canSendBy, confirmedContact, type Channel } from '../core/contact.ts';
import type { Account } from '../core/tables/accounts.ts';
import { startChallenge, type NewChallenge } from './challenges.ts';
import { sendCode } from './send-code.ts';

/**
 * Starts an account's second step. Where its code cannot be sent, or would go by the channel that
 * proved the first step, only a recovery code will do.
 */
export async function requestSecondFactor(
  tx: LocalContext,
  account: Account,
  details: Pick<NewChallenge, 'purpose' | 'sessionId' | 'data'>,
  caller: Caller,
  firstChannel?: Channel | null,
): Promise<MfaAsked & { token: string }> {
  const { mfaMethod } = account;
  if (mfaMethod === null) throw new ApiError('mfa_not_on');
  const sendable =
    mfaMethod !== 'app' && mfaMethod !== firstChannel && canSendBy(tx.config, mfaMethod);
  const contact = sendable ? confirmedContact(account, mfaMethod) : null;
  const { challenge, token } = await startChallenge(tx, {
    ...details,
    ...contact,
    accountId: account.id,
  });
  if (!contact) return { token, mfa_method: mfaMethod === 'app' ? 'app' : 'recovery' };
  return {
    token,
    mfa_method: mfaMethod,
    sent_to: await sendCode(tx, challenge, account.language, caller),
  };
}

export async function askForMfaToSignIn(
  tx: LocalContext,
  account: Account,
  keepSignedIn: boolean,
  caller: Caller,
  firstChannel?: Channel,
): Promise<MfaAsked & { mfa_access_token: string }> {
  const details = { purpose: 'mfa_sign_in', data: { keepSignedIn } } as const;
  const { token, ...asked } = await requestSecondFactor(tx, account, details, caller, firstChannel);
  return { ...asked, mfa_access_token: token };
}
