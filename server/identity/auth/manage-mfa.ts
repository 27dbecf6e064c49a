import type { enrollMfa } from '#common/identity/api/mfa.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { addMs } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { seal } from '#server/platform/keys.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import { auditAccount, lockAccount, updateAccount } from '../core/account-store.ts';
import { confirmedContact } from '../core/contact.ts';
import { sendSecurityAlert } from '../core/notify.ts';
import type { Account } from '../core/tables/accounts.ts';
import { challenges } from '../core/tables/sign-ins.ts';
import {
  dropChallenges,
  LIFE_MS,
  lockChallenge,
  startChallenge,
  updateChallenge,
} from './challenges.ts';
import { CONFIRM_PURPOSES } from './confirm-contact.ts';
import { hashRecoveryCode, newAuthenticator, newRecoveryCodes } from './second-factors.ts';
import { sendCode } from './send-code.ts';
import { endSessions } from './sessions.ts';
import { verifyChallenge, type Proof, type Proved } from './verify-challenge.ts';
import { verifyOwner } from './verify-owner.ts';

export const WITHOUT_MFA: Partial<Account> = {
  mfaMethod: null,
  mfaSecret: null,
  mfaLastStep: null,
  recoveryCodeHashes: [],
};

export async function enroll(
  ctx: LocalContext,
  { method, ...proof }: ParsedInput<typeof enrollMfa>['body'],
  caller: SignedInCaller,
): Promise<CallOutput<typeof enrollMfa>> {
  const { user, session } = caller.principal;
  // With no password, both steps would come by SMS.
  if (method === 'sms' && user.confirms_with !== 'password')
    throw new ApiError('password_needed', { field: 'method' });
  await verifyOwner(ctx, user._id, proof);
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

async function turnOn(
  tx: LocalContext,
  { challenge, account }: Proved,
  caller: Caller,
): Promise<void> {
  const { method = null, secret = null } = challenge.data;
  await updateAccount(tx.db, account.id, { mfaMethod: method, mfaSecret: secret });
  // A reset, a session or a new contact that began without the second step must not outlive its arrival.
  const movingCodes = method === 'sms' || method === 'email' ? [CONFIRM_PURPOSES[method]] : [];
  await dropChallenges(tx.db, account.id, ['reset_request', 'password_reset', ...movingCodes]);
  await endSessions(tx, account.id, challenge.sessionId);
  await auditAccount(tx, account, 'mfa_on', caller, {
    before: { method: null },
    after: { method },
  });
  await sendSecurityAlert(tx, account, 'mfa_on');
}

/** Puts recovery codes in force: the first, with which MFA comes on, or new ones. */
async function adoptCodes(
  tx: LocalContext,
  proved: Proved,
  recoveryCodeHashes: string[],
  caller: Caller,
): Promise<void> {
  const { challenge, account } = proved;
  await updateAccount(tx.db, account.id, { recoveryCodeHashes });
  if (challenge.purpose === 'mfa_enroll') return turnOn(tx, proved, caller);
  await auditAccount(tx, account, 'recovery_codes_renewed', caller);
  return publishChange(tx, 'session', account.id);
}

/** Gives recovery codes for a right code. With `untilKept` the step stays open, and nothing changes yet. */
export function issueCodes(
  ctx: LocalContext,
  purpose: 'mfa_enroll' | 'mfa_change',
  proof: Proof,
  untilKept = false,
): Promise<string[]> {
  return verifyChallenge(ctx, [purpose], proof, async (tx, proved) => {
    const { challenge, account } = proved;
    const codes = newRecoveryCodes(tx);
    const recoveryCodeHashes = codes.map((code) => hashRecoveryCode(account, code));
    if (untilKept) {
      const data = { ...challenge.data, recoveryCodeHashes };
      const expiresAt = addMs(tx.clock.now(), LIFE_MS.mfa_enroll);
      await tx.db.insert(challenges).values({ ...challenge, data, expiresAt });
    } else await adoptCodes(tx, proved, recoveryCodeHashes, proof.caller);
    return codes;
  });
}

/** Naming one of the codes shows that they are the ones that were kept. It is safe to repeat. */
export function keepCodes(ctx: LocalContext, { bearer, code = '', caller }: Proof): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const { challenge, account } = await lockChallenge(tx, bearer, [
      'mfa_enroll',
      'mfa_change',
      'mfa_codes_kept',
    ]);
    const { recoveryCodeHashes = [] } = challenge.data;
    if (!account || !recoveryCodeHashes.includes(hashRecoveryCode(account, code)))
      throw new ApiError('wrong_code', { field: 'code' });
    if (challenge.purpose === 'mfa_codes_kept') return;
    await updateChallenge(tx.db, challenge, {
      purpose: 'mfa_codes_kept',
      data: { recoveryCodeHashes },
    });
    await adoptCodes(tx, { challenge, account }, recoveryCodeHashes, caller);
  });
}

export function deactivate(ctx: LocalContext, proof: Proof): Promise<void> {
  return verifyChallenge(ctx, ['mfa_change'], proof, async (tx, { account }) => {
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
    await sendSecurityAlert(tx, account, 'mfa_off');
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
