import { eq, lte } from 'drizzle-orm';
import type { SecurityNotice } from '#common/identity/security-notices.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { removeCardsOf } from '#server/giving/recurring/remove-methods.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { dropChallenges } from '../auth/challenges.ts';
import { adoptContact } from '../auth/confirm-contact.ts';
import { callerOnBehalf, endSessions } from '../auth/sessions.ts';
import { sendAccountMessage } from '../core/account-messages.ts';
import {
  auditAccount,
  findOwner,
  getAccount,
  isInvitee,
  updateAccount,
} from '../core/account-store.ts';
import type { Actor } from '../core/change-rights.ts';
import { dropContactChange, readContactChange } from '../core/contact-changes.ts';
import { COLUMNS, confirmedContact, type Channel } from '../core/contact.ts';
import { sendSecurityAlert } from '../core/notify.ts';
import {
  contactChanges,
  type Account,
  type ContactChange,
  type NewContacts,
} from '../core/tables/accounts.ts';
import { changeAccount, refuseTakeover, type AccountChange } from './manage-users.ts';
import { inviteAgain } from './resend-confirmation.ts';

/** How long an owner has to stop a change. */
const CONTACT_CHANGE_DELAY_MS = 3 * DAY_MS;

function isInUse(account: Account): boolean {
  return !isInvitee(account) && account.status !== 'pending_confirmation';
}

function entriesOf(contacts: NewContacts): [Channel, string | null][] {
  return Object.entries(contacts) as [Channel, string | null][];
}

async function refuseUnfit(
  db: Db,
  account: Account,
  contacts: NewContacts,
  actor: Actor,
): Promise<void> {
  const seesOwnGiving = isInUse(account) && account.kind !== 'admin';
  await refuseTakeover(
    db,
    account,
    actor.rules,
    seesOwnGiving ? ['Gift:CanView', 'Giver:CanView'] : [],
  );
  for (const [channel, recipient] of entriesOf(contacts)) {
    const field = COLUMNS[channel].value;
    if (recipient === null && account.mfaMethod === channel)
      throw new ApiError('mfa_needs_contact', { field });
    if (recipient !== null && (await findOwner(db, { channel, recipient })))
      throw new ApiError('contact_taken', { field });
  }
}

/** At both the address and the number, since one of them may be the one that was lost. */
async function alertAllContacts(
  tx: LocalContext,
  account: Account,
  kind: SecurityNotice,
): Promise<void> {
  await sendSecurityAlert(tx, account, kind);
  const phone = account.emailConfirmed && confirmedContact(account, 'sms');
  if (phone)
    await sendAccountMessage(tx, phone, {
      kind,
      accountId: account.id,
      language: account.language,
    });
}

/**
 * The admin vouches for the new contact, since whoever has lost a phone cannot prove anything with
 * it. So nothing that the account could spend or had begun is left to whoever signs in next.
 */
async function replaceContacts(
  tx: LocalContext,
  account: Account,
  contacts: NewContacts,
  caller: SignedInCaller,
): Promise<void> {
  const inUse = isInUse(account);
  for (const [channel, recipient] of entriesOf(contacts)) {
    const { value, confirmed } = COLUMNS[channel];
    if (recipient !== null && inUse) await adoptContact(tx, account, { channel, recipient });
    else await updateAccount(tx.db, account.id, { [value]: recipient, [confirmed]: false });
  }
  await dropChallenges(tx.db, account.id);
  await endSessions(tx, account.id);
  await auditAccount(tx, account, 'profile_changed', caller, { after: whichChange(contacts) });
  if (isInvitee(account)) await inviteAgain(tx, await getAccount(tx.db, account.id));
  if (!inUse) return;
  await removeCardsOf(tx, account.id, {
    personId: caller.principal.personId,
    address: caller.address,
  });
  await alertAllContacts(tx, account, 'contact_changed');
}

/** The trail cannot be erased, so it says that a contact changed, and not what to. */
function whichChange(contacts: NewContacts): object {
  return {
    ...('email' in contacts && { email_changed: true }),
    ...('sms' in contacts && { phone_changed: true }),
  };
}

/** Whoever holds an account's contact can become it, so for one in use a single admin only asks. */
export async function changeContacts(
  tx: LocalContext,
  account: Account,
  contacts: NewContacts,
  actor: Actor,
  caller: SignedInCaller,
): Promise<void> {
  await refuseUnfit(tx.db, account, contacts, actor);
  if (!isInUse(account)) return replaceContacts(tx, account, contacts, caller);
  const dueAt = addMs(tx.clock.now(), CONTACT_CHANGE_DELAY_MS);
  const asked = { contacts, askedBy: actor.id, address: caller.address, dueAt };
  await tx.db
    .insert(contactChanges)
    .values({ ...asked, accountId: account.id })
    .onConflictDoUpdate({ target: contactChanges.accountId, set: asked });
  await auditAccount(tx, account, 'contact_change_asked', caller, { after: whichChange(contacts) });
  return alertAllContacts(tx, account, 'contact_change_asked');
}

/** An account younger than the delay may have been made by the first admin, to get round it. */
export async function isSecondAdmin(
  { db, clock }: LocalContext,
  { askedBy }: ContactChange,
  accountId: string,
): Promise<boolean> {
  const { createdAt } = await getAccount(db, accountId);
  return accountId !== askedBy && addMs(createdAt, CONTACT_CHANGE_DELAY_MS) <= clock.now();
}

/** `dueAt` tells the change that was meant from one that has taken its place. */
function applyContactChange(
  ctx: LocalContext,
  changing: AccountChange,
  dueAt: Date,
  by: 'second_admin' | 'delay',
): Promise<void> {
  return changeAccount(ctx, changing, async (tx, account, actor) => {
    const change = await readContactChange(tx.db, account.id);
    if (change?.dueAt.getTime() !== dueAt.getTime()) throw new ApiError('stale_edit');
    if (by === 'second_admin' && !(await isSecondAdmin(tx, change, actor.id)))
      throw new ApiError('second_admin_needed');
    await refuseUnfit(tx.db, account, change.contacts, actor);
    await tx.db.delete(contactChanges).where(eq(contactChanges.accountId, account.id));
    await replaceContacts(tx, account, change.contacts, changing.caller);
  });
}

export function confirmContactChange(
  ctx: LocalContext,
  changing: AccountChange,
  dueAt: string,
): Promise<void> {
  return applyContactChange(ctx, changing, new Date(dueAt), 'second_admin');
}

export function withdrawContactChange(ctx: LocalContext, changing: AccountChange): Promise<void> {
  return changeAccount(ctx, changing, (tx, { id }) => dropContactChange(tx, id, changing.caller));
}

/** Says whether a change could be made, with the rights that its admin has now. */
async function applyAsAsked(ctx: LocalContext, change: ContactChange): Promise<boolean> {
  const { accountId: id, askedBy, address, dueAt } = change;
  const caller = await callerOnBehalf(ctx, askedBy, { address, language: 'en' });
  if (!caller) return false;
  const grant =
    (await getAccount(ctx.db, id)).kind === 'admin' ? 'Admin:CanUpdate' : 'User:CanUpdate';
  try {
    await applyContactChange(ctx, { id, caller, grant }, dueAt, 'delay');
    return true;
  } catch (error) {
    if (error instanceof ApiError) return error.body.code === 'stale_edit';
    throw error;
  }
}

/** Carries out the changes that nobody stopped in time, and drops those that are not possible. */
export async function sweepContactChanges(ctx: LocalContext): Promise<void> {
  const due = await ctx.db
    .select()
    .from(contactChanges)
    .where(lte(contactChanges.dueAt, ctx.clock.now()));
  for (const change of due) {
    if (!(await applyAsAsked(ctx, change)))
      await inTransaction(ctx, (tx) => dropContactChange(tx, change.accountId));
  }
}
