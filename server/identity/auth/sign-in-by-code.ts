import type { confirmSignInCode, NewMember } from '#common/identity/api/code-sign-in.ts';
import type { SignedIn } from '#common/identity/api/user.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { addPerson } from '#server/members/core/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import {
  addAccount,
  auditAccount,
  findClaimants,
  findOwner,
  lockAccount,
  PRIVACY_NOTICE_VERSION,
  updateAccount,
} from '../core/account-store.ts';
import type { Contact } from '../core/contact.ts';
import { notify, sendSecurityAlert } from '../core/notify.ts';
import { sessions, type Account } from '../core/tables/accounts.ts';
import { admitSimHolder } from './admit-sim-holder.ts';
import { dropChallenges } from './challenges.ts';
import { adoptContact } from './confirm-contact.ts';
import { isDeviceOf, rememberDevice } from './known-devices.ts';
import { assertCodeSignInAllowed } from './request-sign-in-code.ts';
import { endLockedSessions, startSession } from './sessions.ts';
import { passChallenge, type Proof } from './verify-challenge.ts';

/** How long a code goes on showing who holds the SIM. */
const FRESH_CODE_MS = 30 * MINUTE_MS;

/** The session is not locked, since the account holds nothing yet. Call it with the number locked. */
async function registerByCode(
  tx: LocalContext,
  phone: string,
  form: NewMember & { keep_signed_in: boolean },
  from: Caller,
): Promise<SignedIn> {
  const general = await readSetting(tx.db, 'general_settings');
  if (!general.allow_sign_ups) throw new ApiError('sign_ups_closed');
  if (general.enable_maintenance_mode) throw new ApiError('maintenance');
  const church = form.church_id === undefined ? undefined : await getChurch(tx.db, form.church_id);
  const consentVersion = form.consent ? PRIVACY_NOTICE_VERSION : undefined;
  const caller = { ...from, principal: undefined };
  const account = await addAccount(tx, {
    personId: await addPerson(tx, { kind: 'member', name: form.name ?? '' }),
    kind: 'member',
    status: 'active',
    phone,
    phoneConfirmed: true,
    registeredByCode: true,
    language: form.language ?? caller.language,
    churchId: church?.id,
    consentVersion,
    consentedAt: form.consent ? tx.clock.now() : null,
  });
  await auditAccount(tx, account, 'registered', caller, {
    after: { kind: 'member', church_id: church?.id, consent_version: consentVersion },
  });
  await notify(tx, account.id, 'welcome');
  await rememberDevice(tx, account.id, form.device_secret);
  return startSession(tx, account, caller, form.keep_signed_in, {
    deviceSecret: form.device_secret,
  });
}

/**
 * Anyone can give a number without confirming it, so a code opens such an account only on a device
 * that is known to it. Its owner is then spared a second account.
 */
async function confirmClaim(
  tx: LocalContext,
  contact: Contact,
  deviceSecret: string | undefined,
  caller: Caller,
): Promise<Account | undefined> {
  for (const { id, status } of await findClaimants(tx.db, contact)) {
    if (status !== 'active' || !(await isDeviceOf(tx.db, id, deviceSecret))) continue;
    const account = await adoptContact(tx, await lockAccount(tx.db, id), contact);
    await auditAccount(tx, account, 'phone_confirmed', caller);
    return account;
  }
  return undefined;
}

/** The account that a number belongs to, locked. If there is none, the number is locked instead. */
async function lockOwner(
  tx: LocalContext,
  contact: Contact,
  deviceSecret: string | undefined,
  caller: Caller,
): Promise<Account | undefined> {
  let owner =
    (await findOwner(tx.db, contact)) ?? (await confirmClaim(tx, contact, deviceSecret, caller));
  if (!owner) {
    await lockKey(tx.db, `contact:${contact.recipient}`);
    owner = await findOwner(tx.db, contact);
  }
  if (!owner) return undefined;
  const account = await lockAccount(tx.db, owner.id);
  const stillOwns = account.phoneConfirmed && account.phone === contact.recipient;
  return stillOwns ? account : lockOwner(tx, contact, deviceSecret, caller);
}

export async function signInByCode(
  ctx: LocalContext,
  proof: Proof,
  form: ParsedInput<typeof confirmSignInCode>['body'],
): Promise<CallOutput<typeof confirmSignInCode>> {
  const { caller } = proof;
  await assertCodeSignInAllowed(ctx.db);
  return passChallenge(ctx, ['code_sign_in'], proof, async (tx, { recipient }) => {
    const contact: Contact = { channel: 'sms', recipient: recipient ?? '' };
    const account = await lockOwner(tx, contact, form.device_secret, caller);
    if (!account) return registerByCode(tx, contact.recipient, form, caller);
    if (account.status !== 'active') throw new ApiError('account_deactivated');
    return admitSimHolder(tx, account, form, caller, 'code');
  });
}

/**
 * The old account keeps all that it has, and its devices and password go on working. Its number is
 * only no longer confirmed, so that nothing more about it is sent there.
 */
export async function startAfresh(
  ctx: LocalContext,
  form: NewMember,
  caller: SignedInCaller,
): Promise<SignedIn> {
  const { user, session: asking } = caller.principal;
  await assertCodeSignInAllowed(ctx.db);
  return inTransaction(ctx, async (tx) => {
    const { id, phone } = await lockAccount(tx.db, user._id);
    const session = await findRow(tx.db, sessions, sessions.id, asking._id);
    if (session?.lockedAfter !== 'code' || phone === null) throw new ApiError('forbidden');
    if (addMs(session.createdAt, FRESH_CODE_MS) <= tx.clock.now())
      throw new ApiError('invalid_token');
    await lockKey(tx.db, `contact:${phone}`);
    const old = await updateAccount(tx.db, id, { phoneConfirmed: false });
    await dropChallenges(tx.db, id);
    await endLockedSessions(tx.db, id);
    await auditAccount(tx, old, 'number_released', caller);
    await sendSecurityAlert(tx, old, 'number_released');
    return registerByCode(tx, phone, { ...form, keep_signed_in: session.keepSignedIn }, caller);
  });
}
