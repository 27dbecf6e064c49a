import { and, eq, getTableColumns, isNull, sql, type SQL } from 'drizzle-orm';
import type { InvitationState } from '#common/identity/api/invitations.ts';
import { deletePerson } from '#server/members/core/people.ts';
import { withdrawMessage } from '#server/messaging/core/queue-message.ts';
import { deleteAccountMessages } from '#server/messaging/core/remove-messages.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { isInvitee } from './account-store.ts';
import { accounts, invitations, type Account, type Invitation } from './tables/accounts.ts';

export type FollowedInvitation = Invitation & { state: InvitationState };

function stateAt(now: Date): SQL<InvitationState> {
  return sql`case when ${invitations.declinedAt} is not null then 'declined'
    when ${messages.status} in ('failed', 'withdrawn') then 'undelivered'
    when ${invitations.expiresAt} <= ${now.toISOString()} then 'expired'
    when ${messages.status} = 'unconfirmed' and ${messages.lastProblem} is not null then 'unconfirmed'
    when ${messages.status} in ('queued', 'unconfirmed') then 'sending'
    else 'sent' end`;
}

/** Invitations, each with how it stands now. */
export function readInvitations(
  { db, clock }: LocalContext,
  where: SQL | undefined,
): Promise<FollowedInvitation[]> {
  return db
    .select({ ...getTableColumns(invitations), state: stateAt(clock.now()) })
    .from(invitations)
    .leftJoin(messages, eq(messages.purpose, invitations.messagePurpose))
    .where(where);
}

/** Whether it may still be accepted, as far as we know. */
export function isAwaited(state: InvitationState | null): boolean {
  return state === 'sending' || state === 'sent' || state === 'unconfirmed';
}

/** An account has one invitation to each church. With no church, it is that of an admin. */
export function invitationOf(accountId: string, churchId: string | null): SQL | undefined {
  return and(
    eq(invitations.accountId, accountId),
    churchId === null ? isNull(invitations.churchId) : eq(invitations.churchId, churchId),
  );
}

/** Removes an invitation with its links, and stops its message if that has not gone. */
export async function dropInvitation(
  tx: LocalContext,
  accountId: string,
  churchId: string | null,
): Promise<void> {
  const [dropped] = await tx.db
    .delete(invitations)
    .where(invitationOf(accountId, churchId))
    .returning();
  if (dropped?.messagePurpose) await withdrawMessage(tx, dropped.messagePurpose);
}

/** Erases an account that was made for invitations, once none of them is left. */
export async function deleteUnusedInviteeAccount(db: Db, account: Account): Promise<void> {
  const { id, personId } = account;
  if (!isInvitee(account) || (await db.$count(invitations, eq(invitations.accountId, id))) > 0)
    return;
  await deleteAccountMessages(db, [id]);
  await db.delete(accounts).where(eq(accounts.id, id));
  await deletePerson(db, personId);
}
