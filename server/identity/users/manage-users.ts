import { eq } from 'drizzle-orm';
import { ROLE_FLAGS } from '#common/churches/churches.ts';
import { abilityFrom, type Rule } from '#common/identity/access/ability.ts';
import {
  grantsOfFlags,
  holdsEveryGrant,
  isWithin,
} from '#common/identity/access/compare-rights.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { deleteUpload } from '#server/platform/uploads/upload-store.ts';
import { dropChallenges } from '../auth/challenges.ts';
import { WITHOUT_MFA } from '../auth/manage-mfa.ts';
import { endSessions } from '../auth/sessions.ts';
import { auditAccount, isInvitee, lockAccount, updateAccount } from '../core/account-store.ts';
import { isLastFullAdmin, lockRights, type Actor } from '../core/change-rights.ts';
import { sendSecurityAlert } from '../core/notify.ts';
import { readRights } from '../core/read-rights.ts';
import { invitations, type Account } from '../core/tables/accounts.ts';

/** Accounts are changed from three parts of the console, each with its own grant. */
export interface AccountChange {
  id: string;
  caller: SignedInCaller;
  grant: 'User:CanUpdate' | 'Admin:CanUpdate' | 'Permission:CanUpdate';
}

/** Whether an account is someone else's, and has no platform right that the actor lacks. */
export async function isWithinRights(
  db: Db,
  account: Account,
  actor: Pick<Actor, 'id' | 'rules'>,
): Promise<boolean> {
  return account.id !== actor.id && isWithin(await readRights(db, account), actor.rules);
}

/** Checked before and after a change, it stops anyone from reaching above themselves. */
export async function refuseBeyondOwnRights(db: Db, account: Account, actor: Actor): Promise<void> {
  if (!(await isWithinRights(db, account, actor))) throw new ApiError('beyond_own_rights');
}

/** Whoever decides how an account signs in could become it, so its church roles count too, offered or held. */
export async function refuseTakeover(
  db: Db,
  account: Account,
  own: Rule[],
  alsoNeeded: Grant[] = [],
): Promise<void> {
  const offered = await db.select().from(invitations).where(eq(invitations.accountId, account.id));
  const flags = [
    ...(await readRights(db, account)).churchRoles.flatMap((role) => role.flags),
    ...offered.flatMap(({ role }) => (role === null ? [] : ROLE_FLAGS[role])),
  ];
  if (!holdsEveryGrant(own, [...grantsOfFlags(flags), ...alsoNeeded]))
    throw new ApiError('could_take_over');
}

export function changeAccount(
  ctx: LocalContext,
  { id, caller, grant }: AccountChange,
  change: (tx: LocalContext, account: Account, actor: Actor) => Promise<void>,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const actor = await lockRights(tx, caller, grant, id);
    const account = await lockAccount(tx.db, id);
    const isAdmin = account.kind === 'admin';
    const ability = abilityFrom(actor.rules);
    const hidden = ability.can('User:CanView') && !ability.can('User:CanView', { _id: id });
    if (grant === 'Admin:CanUpdate' ? !isAdmin : hidden) throw new ApiError('not_found');
    if (grant === 'User:CanUpdate' && isAdmin && !ability.can('Admin:CanUpdate', { _id: id }))
      throw new ApiError('beyond_own_rights');
    await refuseBeyondOwnRights(tx.db, account, actor);

    const wasLast = isAdmin && (await isLastFullAdmin(tx.db, id));
    await change(tx, account, actor);
    if (wasLast && !(await isLastFullAdmin(tx.db, id))) throw new ApiError('last_full_admin');
    await publishChange(tx, 'session', id);
    await publishChange(tx, 'church', 'admins');
  });
}

export function deactivateAccount(ctx: LocalContext, changing: AccountChange): Promise<void> {
  return changeAccount(ctx, changing, async (tx, account) => {
    const { id, status } = account;
    if (status === 'deactivated') return;
    await updateAccount(tx.db, id, { status: 'deactivated' });
    await dropChallenges(tx.db, id);
    await endSessions(tx, id);
    await auditAccount(tx, account, 'deactivated', changing.caller, {
      before: { status },
      after: { status: 'deactivated' },
    });
  });
}

/** Lets an account in. An address or number that was not confirmed stays so. */
export function approveAccount(ctx: LocalContext, changing: AccountChange): Promise<void> {
  return changeAccount(ctx, changing, async (tx, account) => {
    if (account.status === 'active') return;
    const status = isInvitee(account) ? 'pending_confirmation' : 'active';
    if (status === account.status) throw new ApiError('invitation_open');
    await updateAccount(tx.db, account.id, { status });
    await auditAccount(tx, account, 'approved', changing.caller, {
      before: { status: account.status },
      after: { status },
    });
  });
}

export function expirePassword(ctx: LocalContext, changing: AccountChange): Promise<void> {
  return changeAccount(ctx, changing, async (tx, account) => {
    await updateAccount(tx.db, account.id, { mustChangePassword: true });
    await auditAccount(tx, account, 'password_expired', changing.caller);
  });
}

export function resetSecondStep(ctx: LocalContext, changing: AccountChange): Promise<void> {
  return changeAccount(ctx, changing, async (tx, account, actor) => {
    await refuseTakeover(tx.db, account, actor.rules);
    if (account.mfaMethod === null) throw new ApiError('mfa_not_on');
    await updateAccount(tx.db, account.id, WITHOUT_MFA);
    await dropChallenges(tx.db, account.id);
    await endSessions(tx, account.id);
    await sendSecurityAlert(tx, account, 'mfa_off');
    await auditAccount(tx, account, 'mfa_reset', changing.caller, {
      before: { method: account.mfaMethod },
      after: { method: null },
    });
  });
}

export function removePhoto(ctx: LocalContext, changing: AccountChange): Promise<void> {
  return changeAccount(ctx, changing, async (tx, account) => {
    if (account.avatarId === null) return;
    await deleteUpload(tx.db, account.avatarId);
    await auditAccount(tx, account, 'avatar_removed', changing.caller);
  });
}
