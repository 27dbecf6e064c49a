import { and, eq, isNotNull } from 'drizzle-orm';
import type {
  checkPasswordResetToken,
  requestPasswordReset,
  ResetAllowed,
  resetPassword as resetCall,
} from '#common/identity/api/auth.ts';
import type { changePassword as changeCall } from '#common/identity/api/profile.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { plans } from '#server/giving/core/tables/recurring.ts';
import { removeCardsOf } from '#server/giving/recurring/remove-methods.ts';
import { methodsOf } from '#server/payments/core/saved-methods.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { resetRateLimit } from '#server/platform/limits/budgets.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import { sendAccountMessage } from '../core/account-messages.ts';
import {
  auditAccount,
  findClaimants,
  findOwner,
  getAccount,
  lockAccount,
  updateAccount,
} from '../core/account-store.ts';
import {
  confirmedContact,
  maskContact,
  parseUsername,
  assertChannelAvailable,
} from '../core/contact.ts';
import { sendSecurityAlert } from '../core/notify.ts';
import { hashNewPassword, matchesPasswordHash } from '../core/passwords.ts';
import type { Account } from '../core/tables/accounts.ts';
import { acceptInvitation } from './answer-invitation.ts';
import { dropChallenges, findChallenge, lockChallenge, startChallenge } from './challenges.ts';
import { forgetSignedOutDevices, isDeviceOf, rememberDevice } from './known-devices.ts';
import { requestSecondFactor } from './request-second-factor.ts';
import { sendCode } from './send-code.ts';
import { endSessions } from './sessions.ts';
import { signInBudget } from './sign-in.ts';
import { verifyChallenge, type Proof } from './verify-challenge.ts';
import { hasPassword, proofsOf, verifyFact, verifyOwner } from './verify-owner.ts';

type NewPassword = ParsedInput<typeof resetCall>['body'];
type NextStep = CallOutput<typeof checkPasswordResetToken>;

export function requestReset(
  ctx: LocalContext,
  username: string,
  caller: Caller,
): Promise<CallOutput<typeof requestPasswordReset>> {
  const contact = parseUsername(username);
  if (!contact) throw new ApiError('invalid_username', { field: 'username' });
  assertChannelAvailable(ctx.config, contact.channel, 'username');
  return inTransaction(ctx, async (tx) => {
    const owner = await findOwner(tx.db, contact);
    const accountId = owner?.status === 'active' ? owner.id : null;
    const { challenge, token } = await startChallenge(tx, {
      ...contact,
      purpose: 'reset_request',
      accountId,
    });
    const sent_to = await sendCode(tx, challenge, owner?.language ?? caller.language, caller);
    // Only whoever holds the contact learns why no code comes.
    const claimants = await findClaimants(tx.db, contact);
    const claimant = claimants.find(({ passwordHash }) => passwordHash !== null);
    if (claimant && !owner)
      await sendAccountMessage(tx, contact, {
        kind: 'reset_unconfirmed',
        accountId: claimant.id,
        language: claimant.language,
      });
    return { password_reset_token: token, sent_to };
  });
}

async function costOfSmsReset(db: Db, account: Account): Promise<ResetAllowed['removes']> {
  const cards = (await methodsOf(db, account.id)).filter(({ card }) => card).length;
  if (cards === 0) return undefined;
  const byCard = and(
    eq(plans.accountId, account.id),
    eq(plans.status, 'active'),
    isNotNull(plans.savedCardId),
  );
  const email = confirmedContact(account, 'email');
  return {
    cards,
    recurring_offerings: await db.$count(plans, byCard),
    email: email && maskContact(email),
  };
}

export async function allowReset(
  tx: LocalContext,
  account: Account,
  bySmsAlone = false,
): Promise<ResetAllowed> {
  const { token } = await startChallenge(tx, {
    purpose: 'password_reset',
    accountId: account.id,
    data: { bySmsAlone },
  });
  const removes = bySmsAlone ? await costOfSmsReset(tx.db, account) : undefined;
  const asksFact = bySmsAlone && (await proofsOf(tx.db, account)).includes('fact');
  return { password_reset_token: token, removes, asks_fact: asksFact || undefined };
}

export async function checkResetToken(ctx: LocalContext, proof: Proof): Promise<NextStep> {
  const { bearer, caller } = proof;
  const { challenge, byLink } = await findChallenge(ctx, bearer, [
    'reset_request',
    'password_reset',
    'invitation',
  ]);
  if (challenge.purpose !== 'reset_request') return { password_reset_token: bearer };

  const next = async (tx: LocalContext, account: Account | null): Promise<NextStep> => {
    if (!account) throw new ApiError('invalid_token');
    if (account.mfaMethod === null)
      return byLink
        ? { password_reset_token: bearer }
        : allowReset(tx, account, challenge.channel === 'sms');
    const { token, ...asked } = await requestSecondFactor(
      tx,
      account,
      { purpose: 'mfa_reset' },
      caller,
      challenge.channel,
    );
    return { ...asked, mfa_password_reset_token: token };
  };
  // Opening a link does not use it up, since mail scanners open links too. Setting the password does.
  return byLink
    ? inTransaction(ctx, async (tx) =>
        next(tx, (await lockChallenge(tx, bearer, ['reset_request'])).account),
      )
    : verifyChallenge(ctx, ['reset_request'], proof, (tx, { account }) => next(tx, account));
}

async function setPassword(
  tx: LocalContext,
  account: Account,
  password: Pick<Account, 'passwordHash' | 'passwordUnproved'>,
  keptSessionId?: string,
): Promise<void> {
  await updateAccount(tx.db, account.id, {
    ...password,
    passwordChangedAt: tx.clock.now(),
    mustChangePassword: false,
  });
  await dropChallenges(tx.db, account.id);
  await endSessions(tx, account.id, keptSessionId);
  await forgetSignedOutDevices(tx, account.id);
  await sendSecurityAlert(tx, account, 'password_changed');
}

/**
 * Whether more than a SIM stands behind a reset by SMS, which must open no more than a sign-in code
 * does. An account with a password and no second fact has nothing more to show.
 */
async function provesOwner(
  ctx: LocalContext,
  accountId: string,
  { fact, device_secret: deviceSecret }: NewPassword,
): Promise<boolean> {
  const account = await getAccount(ctx.db, accountId);
  if (await isDeviceOf(ctx.db, accountId, deviceSecret)) return true;
  const proofs = await proofsOf(ctx.db, account);
  if (fact !== undefined && proofs.includes('fact')) {
    await verifyFact(ctx, account, fact, 'sim');
    return true;
  }
  if (account.passwordHash === null) throw new ApiError('second_fact_required');
  return proofs.includes('password') && !proofs.includes('fact');
}

/** An invitation's token sets a first password, by accepting it. */
export async function resetPassword(
  ctx: LocalContext,
  bearer: string,
  form: NewPassword,
  caller: Caller,
): Promise<void> {
  const { password, device_secret: deviceSecret } = form;
  const purposes = ['password_reset', 'reset_request'] as const;
  const { challenge, byLink } = await findChallenge(ctx, bearer, [...purposes, 'invitation']);
  if (challenge.purpose === 'invitation') return acceptInvitation(ctx, bearer, password, caller);
  const passed = challenge.purpose === 'password_reset';
  // Anyone can get a request's token, so it is turned away before the work of hashing.
  if (!passed && !byLink) throw new ApiError('invalid_token');
  const passwordHash = await hashNewPassword(ctx.db, password);
  const { accountId, data } = challenge;
  const proved = !data.bySmsAlone || (await provesOwner(ctx, accountId ?? '', form));
  return inTransaction(ctx, async (tx) => {
    const { account } = await lockChallenge(tx, bearer, purposes);
    if (!account || (!passed && account.mfaMethod !== null)) throw new ApiError('invalid_token');
    await setPassword(tx, account, { passwordHash, passwordUnproved: !proved });
    // Numbers are swapped and reissued, so holding one must not be enough to spend from a card.
    if (data.bySmsAlone)
      await removeCardsOf(tx, account.id, { personId: account.personId, address: caller.address });
    if (proved) await rememberDevice(tx, account.id, deviceSecret);
    // Whoever forgot a password has usually used up their tries on it.
    for (const channel of ['email', 'sms'] as const) {
      const contact = confirmedContact(account, channel);
      if (!contact) continue;
      await resetRateLimit(tx, signInBudget(tx, contact.recipient));
      await resetRateLimit(tx, signInBudget(tx, contact.recipient, deviceSecret));
    }
    await auditAccount(tx, account, 'password_reset', caller);
  });
}

export async function changePassword(
  ctx: LocalContext,
  { current_password, fact, password }: ParsedInput<typeof changeCall>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const { user, session } = caller.principal;
  const proved = await verifyOwner(
    ctx,
    user._id,
    { password: current_password, fact },
    'current_password',
  );
  if (hasPassword(proved) && (await matchesPasswordHash(password, proved.passwordHash)))
    throw new ApiError('same_password', { field: 'password' });
  const passwordHash = await hashNewPassword(ctx.db, password);
  await inTransaction(ctx, async (tx) => {
    const account = await lockAccount(tx.db, user._id);
    if (account.passwordHash !== proved.passwordHash)
      throw new ApiError('wrong_password', { field: 'current_password' });
    await setPassword(tx, account, { passwordHash, passwordUnproved: false }, session._id);
    await auditAccount(tx, account, 'password_changed', caller);
  });
}
