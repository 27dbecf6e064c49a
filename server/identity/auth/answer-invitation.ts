import { and, eq, inArray } from 'drizzle-orm';
import type { checkInvitation } from '#common/identity/api/invitations.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { renamePerson } from '#server/members/core/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import type { Caller } from '#server/platform/principal.ts';
import {
  auditAccount,
  findOwner,
  getAccount,
  isInvitee,
  lockAccount,
  updateAccount,
} from '../core/account-store.ts';
import { RIGHTS_LOCK } from '../core/change-rights.ts';
import { giveChurchRole } from '../core/church-staff.ts';
import { dropInvitation, deleteUnusedInviteeAccount } from '../core/invitation-store.ts';
import { notify } from '../core/notify.ts';
import { hashNewPassword } from '../core/passwords.ts';
import { readRights } from '../core/read-rights.ts';
import { roleNames } from '../core/read-schema.ts';
import { accounts, invitations, type Account, type Invitation } from '../core/tables/accounts.ts';
import { accountRoles, roles } from '../core/tables/permissions.ts';
import { challenges } from '../core/tables/sign-ins.ts';
import { findChallenge } from './challenges.ts';
import { adoptContact } from './confirm-contact.ts';
import { announceInvitation } from './send-invitation.ts';

interface Opened {
  invitation: Invitation;
  invited: Account;
  /** Whose the address or number is by now, if anyone's. They may have registered since. */
  owner: Account | undefined;
}

async function openLink(ctx: LocalContext, bearer: string): Promise<Opened> {
  const { challenge } = await findChallenge(ctx, bearer, ['invitation']);
  const [found] = await ctx.db
    .select({ invitation: invitations, invited: accounts })
    .from(challenges)
    .innerJoin(invitations, eq(invitations.id, challenges.invitationId))
    .innerJoin(accounts, eq(accounts.id, invitations.accountId))
    .where(eq(challenges.id, challenge.id));
  if (!found) throw new ApiError('invalid_token');
  const { invitation, invited } = found;
  const owner = await findOwner(ctx.db, invitation);
  // Whoever has a number that the invitee gave up is not the invitee.
  const movedOn = !isInvitee(invited) && owner?.id !== invited.id;
  if (movedOn || (owner ?? invited).status === 'deactivated') throw new ApiError('invalid_token');
  return { ...found, owner };
}

/** An admin's account is one of its own, and holds no role at a church. */
function refuseMixedKinds({ invitation, owner }: Opened): void {
  if (owner && (owner.kind === 'admin' || invitation.churchId === null))
    throw new ApiError('contact_taken');
}

export async function describeInvitation(
  ctx: LocalContext,
  bearer: string,
): Promise<CallOutput<typeof checkInvitation>> {
  const opened = await openLink(ctx, bearer);
  refuseMixedKinds(opened);
  const { name, recipient, churchId, role } = opened.invitation;
  const keys = role
    ? [role]
    : (await readRights(ctx.db, opened.invited)).roles.map(({ key }) => key);
  return {
    name,
    sent_to: recipient,
    church_name: churchId && (await getChurch(ctx.db, churchId)).name,
    roles: (await ctx.db.select().from(roles).where(inArray(roles.key, keys))).map(roleNames),
    has_account: opened.owner !== undefined,
  };
}

/** Opens the account that was made for an invitee, on the terms of the invitation that they took. */
async function openAccount(
  tx: LocalContext,
  { invitation, invited }: Opened,
  passwordHash: string,
): Promise<Account> {
  const { name, language, churchId } = invitation;
  await lockAccount(tx.db, invited.id);
  await adoptContact(tx, invited, invitation);
  await renamePerson(tx.db, invited.personId, name);
  // A role that waits on this account must not begin by way of another church's invitation.
  const unanswered = tx.db
    .select({ churchId: invitations.churchId })
    .from(invitations)
    .where(eq(invitations.accountId, invited.id));
  await tx.db
    .delete(accountRoles)
    .where(and(eq(accountRoles.accountId, invited.id), inArray(accountRoles.churchId, unanswered)));
  return updateAccount(tx.db, invited.id, {
    passwordHash,
    passwordChangedAt: tx.clock.now(),
    mustChangePassword: false,
    language,
    churchId,
  });
}

function auditAnswer(
  tx: LocalContext,
  { churchId, role }: Invitation,
  account: Account,
  verb: 'invitation_accepted' | 'invitation_declined',
  caller: Caller,
): Promise<void> {
  if (churchId === null) return auditAccount(tx, account, verb, caller);
  return recordAudit(tx, {
    action: `church_user.${verb}`,
    subjectId: account.id,
    // An invitee's account is erased with its last invitation.
    personId: isInvitee(account) ? null : account.personId,
    address: caller.address,
    churchId,
    after: { role },
  });
}

/** Someone with no account chooses a password. A link never sets that of an account in use. */
export async function acceptInvitation(
  ctx: LocalContext,
  bearer: string,
  password: string | undefined,
  caller: Caller,
): Promise<void> {
  const passwordHash = password === undefined ? null : await hashNewPassword(ctx.db, password);
  await inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const opened = await openLink(tx, bearer);
    refuseMixedKinds(opened);
    const { invitation, invited, owner } = opened;
    const { churchId, role } = invitation;
    if (owner && passwordHash !== null) throw new ApiError('contact_taken');
    const account = owner ?? (passwordHash && (await openAccount(tx, opened, passwordHash)));
    if (!account) throw new ApiError('weak_password', { field: 'password' });

    await dropInvitation(tx, invited.id, churchId);
    await deleteUnusedInviteeAccount(tx.db, await getAccount(tx.db, invited.id));
    if (churchId !== null && role !== null) {
      await giveChurchRole(tx, account.id, churchId, role);
      const { name } = await getChurch(tx.db, churchId);
      await notify(tx, account.id, 'role_given', { values: { church: name }, link: '/church' });
    }
    await auditAnswer(tx, invitation, account, 'invitation_accepted', caller);
    await announceInvitation(tx, churchId);
  });
}

export function declineInvitation(
  ctx: LocalContext,
  bearer: string,
  caller: Caller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const { invitation, invited } = await openLink(tx, bearer);
    const { id, churchId } = invitation;
    await tx.db
      .update(invitations)
      .set({ declinedAt: tx.clock.now() })
      .where(eq(invitations.id, id));
    await tx.db.delete(challenges).where(eq(challenges.invitationId, id));
    await auditAnswer(tx, invitation, invited, 'invitation_declined', caller);
    await announceInvitation(tx, churchId);
  });
}
