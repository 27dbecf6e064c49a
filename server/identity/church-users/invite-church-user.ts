import { and, eq, isNull } from 'drizzle-orm';
import { inviteChurchUser, type ChurchUser } from '#common/identity/api/church-users.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { addPerson } from '#server/members/core/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, onlyRow, type Db } from '#server/platform/db/database.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { readOne } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { sendInvitation } from '../auth/send-invitation.ts';
import { addAccount, findOwner } from '../core/account-store.ts';
import { RIGHTS_LOCK } from '../core/change-rights.ts';
import { canSendBy, COLUMNS, confirmedContact, contactBy, type Contact } from '../core/contact.ts';
import { accounts, type Account } from '../core/tables/accounts.ts';
import { churchUserListing, getUserAt } from './list-church-users.ts';
import { refuseUnheldRole } from './manage-church-users.ts';

/** An invitation costs an SMS, and can show whether someone has an account. */
const BY_ONE_CALLER = { cap: 100, windowMs: DAY_MS };

type Invited = ParsedInput<typeof inviteChurchUser>['body'];

function contactsOf({ email, phone }: Invited): Contact[] {
  const contacts: Contact[] = [];
  if (email) contacts.push({ channel: 'email', recipient: readEmail(email, 'email') });
  if (phone) contacts.push({ channel: 'sms', recipient: readPhone(phone, 'phone') });
  if (contacts.length === 0) throw new ApiError('contact_required', { field: 'email' });
  return contacts;
}

/** The account that the contacts point to. It must have them all, or they may be two people's. */
async function findInvitee(db: Db, contacts: Contact[]): Promise<Account | undefined> {
  let invitee: Account | undefined;
  for (const contact of contacts) {
    const owner = await findOwner(db, contact);
    if (!owner) continue;
    const field = COLUMNS[contact.channel].value;
    if (owner.kind === 'admin') throw new ApiError('contact_taken', { field });
    const hasAll = contacts.every(
      ({ channel, recipient }) => contactBy(owner, channel)?.recipient === recipient,
    );
    if (!hasAll || (invitee && invitee.id !== owner.id))
      throw new ApiError('contacts_differ', { field });
    invitee = owner;
  }
  return invitee;
}

/** The account holds only the contact that the link goes to, so nobody else can come to own it. */
async function reserveAccount(
  tx: LocalContext,
  church: Church,
  { channel, recipient }: Contact,
  name: string,
  language: Language,
): Promise<Account> {
  const column = COLUMNS[channel].value;
  const [earlier] = await tx.db
    .select()
    .from(accounts)
    .where(
      and(
        eq(accounts[column], recipient),
        eq(accounts.kind, 'member'),
        eq(accounts.status, 'pending_confirmation'),
        isNull(accounts.passwordHash),
      ),
    );
  return (
    earlier ??
    addAccount(tx, {
      personId: await addPerson(tx, { kind: 'member', name }),
      kind: 'member',
      status: 'pending_confirmation',
      [column]: recipient,
      language,
      churchId: church.id,
    })
  );
}

/**
 * Invites someone to a role, which begins when they accept. The caller's right to do so is not
 * checked here. Gives the id of their account, or of the one that is made for them.
 */
export async function appoint(
  tx: LocalContext,
  church: Church,
  invited: Invited,
  caller: SignedInCaller,
  refuseAppointee?: (accountId: string) => Promise<void>,
): Promise<string> {
  const { name, role } = invited;
  const given = contactsOf(invited);
  await lockKey(tx.db, RIGHTS_LOCK);
  const member = await findInvitee(tx.db, given);
  const proved = given.filter(({ channel }) => !member || confirmedContact(member, channel));
  const contact = proved.find(({ channel }) => canSendBy(tx.config, channel));
  if (!contact)
    throw new ApiError('channel_unavailable', { field: COLUMNS[onlyRow(proved).channel].value });
  const language = member?.language ?? invited.language ?? caller.language;
  const { id } = member ?? (await reserveAccount(tx, church, contact, name, language));
  await refuseAppointee?.(id);
  const listed = await readOne(tx.db, churchUserListing(tx, church.id, caller.principal), id);
  if (listed && listed.role !== role) throw new ApiError('already_church_user', { field: 'role' });
  if (listed && listed.status !== 'invited') return id;

  await sendInvitation(tx, {
    ...contact,
    accountId: id,
    churchId: church.id,
    role,
    name,
    language,
  });
  await auditStaff(tx, caller, {
    action: 'church_user.invited',
    subjectId: id,
    churchId: church.id,
    after: { role },
  });
  return id;
}

export async function inviteToChurch(
  ctx: LocalContext,
  church: Church,
  invited: Invited,
  caller: SignedInCaller,
): Promise<ChurchUser> {
  if (church.status !== 'approved')
    throw new ApiError('church_not_approved', { field: 'church_id' });
  // A mistyped contact is refused before it costs one of the day's invitations.
  contactsOf(invited);
  await throttle(ctx, { key: `invitations:${caller.principal.user._id}`, ...BY_ONE_CALLER });
  return inTransaction(ctx, async (tx) => {
    const id = await appoint(tx, church, invited, caller, (accountId) =>
      refuseUnheldRole(tx, church, invited.role, accountId, caller),
    );
    return getUserAt(tx, church.id, id, caller.principal);
  });
}
