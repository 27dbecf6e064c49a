import type { CallOutput, ParsedInput } from '#common/api/call.ts';
import type { enrollMfa } from '#common/api/mfa.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import type { Caller, SignedInCaller } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { auditAccount, lockAccount, updateAccount } from '../accounts/account-store.ts';
import { confirmedContact } from '../accounts/contact.ts';
import { provePassword } from '../accounts/passwords.ts';
import type { Account } from '../accounts/tables.ts';
import { readSetting } from '../installation/settings.ts';
import { warnOwner } from '../notifications/notify.ts';
import { dropChallenges, lockChallenge, startChallenge } from './challenges.ts';
import { proveChallenge, type Proof } from './prove-challenge.ts';
import { issueRecoveryCodes, newAuthenticator } from './second-factors.ts';
import { seal } from './secrets.ts';
import { sendCode } from './send-code.ts';
import { endSessions } from './sessions.ts';

export const WITHOUT_MFA: Partial<Account> = {
  mfaMethod: null,
  mfaSecret: null,
  mfaLastStep: null,
  recoveryCodeHashes: [],
};

export async function enroll(
  ctx: LocalContext,
  { method, password }: ParsedInput<typeof enrollMfa>['body'],
  caller: SignedInCaller,
): Promise<CallOutput<typeof enrollMfa>> {
  const { user, session } = caller.principal;
  await provePassword(ctx, user._id, password);
  return inTransaction(ctx, async (tx) => {
    const account = await lockAccount(tx.db, user._id);
    if (account.mfaMethod !== null) throw new ApiError('mfa_already_on');
    await dropChallenges(tx.db, account.id, ['mfa_enroll']);
    const details = {
      purpose: 'mfa_enroll',
      accountId: account.id,
      sessionId: session._id,
    } as const;
    if (method === 'app') {
      const app = newAuthenticator(
        (await readSetting(tx.db, 'branding')).name,
        account.email ?? account.phone ?? '',
      );
      const { token } = await startChallenge(tx, {
        ...details,
        data: { method, secret: seal(tx.config, app.secret) },
      });
      return { ...app, mfa_access_token: token };
    }
    const contact = confirmedContact(account, method);
    if (!contact) throw new ApiError('contact_not_confirmed', { field: 'method' });
    const { challenge, token } = await startChallenge(tx, {
      ...details,
      ...contact,
      data: { method },
    });
    return {
      mfa_access_token: token,
      sent_to: await sendCode(tx, challenge, account.language, caller),
    };
  });
}

export function activate(ctx: LocalContext, proof: Proof): Promise<string[]> {
  return proveChallenge(ctx, ['mfa_enroll'], proof, async (tx, { challenge, account }) => {
    const { method = null, secret = null } = challenge.data;
    await updateAccount(tx.db, account.id, { mfaMethod: method, mfaSecret: secret });
    // A reset or a session that began without the second step must not outlive its arrival.
    await dropChallenges(tx.db, account.id, ['reset_request', 'password_reset']);
    await endSessions(tx, account.id, challenge.sessionId);
    await auditAccount(tx, account, 'mfa_on', proof.caller, {
      before: { method: null },
      after: { method },
    });
    await warnOwner(tx, account, 'mfa_on');
    return issueRecoveryCodes(tx, account);
  });
}

export function deactivate(ctx: LocalContext, proof: Proof): Promise<void> {
  return proveChallenge(ctx, ['mfa_change'], proof, async (tx, { account }) => {
    await updateAccount(tx.db, account.id, WITHOUT_MFA);
    await dropChallenges(tx.db, account.id, [
      'mfa_change',
      'mfa_payout',
      'mfa_reset',
      'mfa_sign_in',
    ]);
    await auditAccount(tx, account, 'mfa_off', proof.caller, {
      before: { method: account.mfaMethod },
      after: { method: null },
    });
    await warnOwner(tx, account, 'mfa_off');
  });
}

export function renewCodes(ctx: LocalContext, proof: Proof): Promise<string[]> {
  return proveChallenge(ctx, ['mfa_change'], proof, async (tx, { account }) => {
    await auditAccount(tx, account, 'recovery_codes_renewed', proof.caller);
    await announce(tx, 'session', account.id);
    return issueRecoveryCodes(tx, account);
  });
}

export function resendCode(ctx: LocalContext, bearer: string, caller: Caller): Promise<string> {
  return inTransaction(ctx, async (tx) => {
    const { challenge, account } = await lockChallenge(tx, bearer, [
      'mfa_enroll',
      'mfa_sign_in',
      'mfa_reset',
      'mfa_change',
      'mfa_payout',
    ]);
    return sendCode(tx, challenge, account?.language ?? caller.language, caller);
  });
}
