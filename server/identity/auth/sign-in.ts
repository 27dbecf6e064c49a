import { sql } from 'drizzle-orm';
import type { login } from '#common/identity/api/auth.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { addressKey } from '#server/platform/limits/address-key.ts';
import { refundRateLimit, throttle, type RateLimit } from '#server/platform/limits/budgets.ts';
import type { Caller } from '#server/platform/principal.ts';
import { auditAccount, findClaimants, findOwner, lockAccount } from '../core/account-store.ts';
import { parseUsername } from '../core/contact.ts';
import { matchesPasswordHash, WRONG_PASSWORDS } from '../core/passwords.ts';
import type { Account } from '../core/tables/accounts.ts';
import { admitSimHolder } from './admit-sim-holder.ts';
import { askToConfirmAccount } from './confirm-contact.ts';
import { isKnownDevice, rememberDevice } from './known-devices.ts';
import { askForMfaToSignIn } from './request-second-factor.ts';
import { startSession } from './sessions.ts';

/** A whole congregation shares one address. */
const WRONG_PASSWORDS_PER_ADDRESS = 500;

type Credentials = ParsedInput<typeof login>['body'];

/** Counted by what was typed, whether or not it has an account. */
export function signInBudget(
  { config }: LocalContext,
  username: string,
  deviceSecret?: string,
): RateLimit {
  const whose = deviceSecret === undefined ? [username] : [username, deviceSecret];
  return { key: `sign-in:${keyedDigest(config, ...whose)}`, ...WRONG_PASSWORDS };
}

/** A known device has tries of its own, which nobody else can use up. */
async function budgetsFor(
  ctx: LocalContext,
  { username, device_secret: secret }: Credentials,
  caller: Caller,
): Promise<RateLimit[]> {
  const contact = parseUsername(username);
  if (contact && secret !== undefined && (await isKnownDevice(ctx.db, contact, secret)))
    return [signInBudget(ctx, contact.recipient, secret)];
  return [
    signInBudget(ctx, contact?.recipient ?? username),
    {
      key: `sign-in-from:${addressKey(ctx.config, caller.address)}`,
      cap: WRONG_PASSWORDS_PER_ADDRESS,
      windowMs: WRONG_PASSWORDS.windowMs,
    },
  ];
}

/** The password picks among those who gave this address or number, its proven owner first. */
async function findByPassword(
  ctx: LocalContext,
  credentials: Credentials,
  caller: Caller,
): Promise<Account | undefined> {
  const { username, password } = credentials;
  const contact = parseUsername(username);
  const budgets = await budgetsFor(ctx, credentials, caller);
  for (const budget of budgets) await throttle(ctx, budget);
  const owner = contact ? await findOwner(ctx.db, contact) : undefined;
  if (await matchesPasswordHash(password, owner?.passwordHash)) {
    for (const budget of budgets) await refundRateLimit(ctx, budget);
    return owner;
  }
  // Still counted: anyone can claim a number, and each try was also a guess at its owner's password.
  for (const claimant of contact ? await findClaimants(ctx.db, contact) : []) {
    if (await matchesPasswordHash(password, claimant.passwordHash)) return claimant;
  }
  // A query either way, so that the time taken does not say whether there is an account.
  if (owner) await auditAccount(ctx, owner, 'sign_in_refused', { ...caller, principal: undefined });
  else await ctx.db.execute(sql`select 1`);
  return undefined;
}

export async function signIn(
  ctx: LocalContext,
  credentials: Credentials,
  caller: Caller,
  { adminsOnly = false } = {},
): Promise<CallOutput<typeof login>> {
  const found = await findByPassword(ctx, credentials, caller);
  if (!found || (adminsOnly && found.kind !== 'admin')) throw new ApiError('invalid_credentials');

  return inTransaction(ctx, async (tx) => {
    const account = await lockAccount(tx.db, found.id);
    // A reset that finished while the old password was being checked must win.
    if (account.passwordHash !== found.passwordHash) throw new ApiError('invalid_credentials');
    if (account.status === 'deactivated') throw new ApiError('account_deactivated');
    if (account.passwordUnproved)
      return admitSimHolder(tx, account, credentials, caller, 'unproved_password');
    await rememberDevice(tx, account.id, credentials.device_secret);
    const data = { keepSignedIn: credentials.keep_signed_in };
    if (account.status === 'pending_confirmation')
      return askToConfirmAccount(tx, account, caller, { data });
    if (account.mfaMethod === null)
      return startSession(tx, account, caller, credentials.keep_signed_in, {
        deviceSecret: credentials.device_secret,
      });
    return askForMfaToSignIn(tx, account, credentials.keep_signed_in, caller);
  });
}
