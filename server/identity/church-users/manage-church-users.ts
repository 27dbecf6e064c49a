import { and, eq } from 'drizzle-orm';
import { ROLE_FLAGS, type ChurchRole } from '#common/churches/churches.ts';
import { abilityFrom, FLAG_GRANTS, rulesFor } from '#common/identity/access/ability.ts';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import type { ChurchUser } from '#common/identity/api/church-users.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { ancestryOf } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { renamePerson } from '#server/members/core/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, lockKey } from '#server/platform/db/database.ts';
import { readPage } from '#server/platform/lists/listing.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { getAccount, isInvitee, lockAccount, updateAccount } from '../core/account-store.ts';
import { RIGHTS_LOCK } from '../core/change-rights.ts';
import { giveChurchRole } from '../core/church-staff.ts';
import {
  dropInvitation,
  deleteUnusedInviteeAccount,
  invitationOf,
  isAwaited,
} from '../core/invitation-store.ts';
import { notify } from '../core/notify.ts';
import { readRights } from '../core/read-rights.ts';
import { invitations, type Account } from '../core/tables/accounts.ts';
import { accountRoles } from '../core/tables/permissions.ts';
import { churchUserListing, getUserAt } from './list-church-users.ts';

/**
 * Refuses a role with a flag that the caller lacks at this church, by their rights as they are now.
 * The levels above see no givers themselves, and still appoint others to an assembly's roles.
 */
export async function refuseUnheldRole(
  tx: LocalContext,
  church: Church,
  role: ChurchRole,
  accountId: string,
  { principal }: SignedInCaller,
): Promise<void> {
  await lockKey(tx.db, RIGHTS_LOCK);
  const ability = abilityFrom(
    rulesFor(await readRights(tx.db, await getAccount(tx.db, principal.user._id))),
  );
  const line = idsOf(await ancestryOf(tx.db, church.id));
  const holds = (flag: ChurchFlag, churchLine = line): boolean =>
    FLAG_GRANTS[flag].every((grant) =>
      ability.can(grant, { _id: church.id, church_line: churchLine }),
    );
  const fromAbove = accountId !== principal.user._id && holds('manage_users', line.slice(0, -1));
  const excused = (flag: ChurchFlag): boolean =>
    (flag === 'view_givers' && (fromAbove || church.level !== 'assembly')) ||
    (flag === 'count' && principal.user.user_type === 'admin');
  if (!holds('manage_users') || !ROLE_FLAGS[role].every((flag) => holds(flag) || excused(flag)))
    throw new ApiError('beyond_own_rights');
}

async function refuseLastAdministrator(
  tx: LocalContext,
  church: Church,
  leaving: ChurchUser,
  { principal }: SignedInCaller,
): Promise<void> {
  if (leaving.role !== 'administrator') return;
  const above = idsOf((await ancestryOf(tx.db, church.id)).slice(0, -1));
  const fromAbove = principal.ability.can('ChurchUser:CanUpdate', { church_line: above });
  const listing = churchUserListing(tx, church.id, principal, {
    role: 'administrator',
    sort: 'name',
  });
  const { data } = await readPage(tx.db, listing, { page: 1, limit: MAX_PAGE_SIZE });
  const successors = data.filter(
    ({ _id, status, invitation }) =>
      _id !== leaving._id && (status === 'active' || (fromAbove && isAwaited(invitation))),
  );
  if (successors.length === 0) throw new ApiError('last_administrator');
}

async function takeRoles(tx: LocalContext, accountId: string, churchId: string): Promise<void> {
  await tx.db
    .delete(accountRoles)
    .where(and(eq(accountRoles.accountId, accountId), eq(accountRoles.churchId, churchId)));
  await publishChange(tx, 'session', accountId);
  await publishToChurches(tx, [churchId]);
}

export function changeChurchUser(
  ctx: LocalContext,
  church: Church,
  id: string,
  { role, name }: { role?: ChurchRole; name?: string },
  caller: SignedInCaller,
): Promise<ChurchUser> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const before = await getUserAt(tx, church.id, id, caller.principal);
    const account = await lockAccount(tx.db, id);
    await refuseUnheldRole(tx, church, before.role, id, caller);
    const invited = before.invitation !== null;
    const invitation = invitationOf(id, church.id);
    const renamed = name !== undefined && name !== before.name;
    if (renamed) {
      if (!invited)
        throw new ApiError('invalid_request', {
          details: [{ field: 'name', message: 'Only its owner can rename an account' }],
        });
      await tx.db.update(invitations).set({ name }).where(invitation);
      if (isInvitee(account)) await renamePerson(tx.db, account.personId, name);
    }
    if (role !== undefined && role !== before.role) {
      await refuseUnheldRole(tx, church, role, id, caller);
      await refuseLastAdministrator(tx, church, before, caller);
      await takeRoles(tx, id, church.id);
      await tx.db.update(invitations).set({ role }).where(invitation);
      if (!invited) {
        await giveChurchRole(tx, id, church.id, role);
        await notify(tx, id, 'role_given', { values: { church: church.name }, link: '/church' });
      }
    }
    await auditStaff(tx, caller, {
      action: 'church_user.changed',
      subjectId: id,
      churchId: church.id,
      before: { role: before.role },
      after: { role: role ?? before.role, ...(renamed && { name_changed: true }) },
    });
    return getUserAt(tx, church.id, id, caller.principal);
  });
}

/** Takes back an invitation, whose links must then open nothing. */
export async function withdrawInvitation(
  tx: LocalContext,
  account: Account,
  churchId: string,
): Promise<void> {
  await takeRoles(tx, account.id, churchId);
  await dropInvitation(tx, account.id, churchId);
  await deleteUnusedInviteeAccount(tx.db, account);
}

/** With no role left, whoever registered for a church goes on as a member. */
async function endRole(tx: LocalContext, { id }: Account, church: Church): Promise<void> {
  await takeRoles(tx, id, church.id);
  await dropInvitation(tx, id, church.id);
  await notify(tx, id, 'role_removed', { values: { church: church.name } });
  if ((await tx.db.$count(accountRoles, eq(accountRoles.accountId, id))) === 0)
    await updateAccount(tx.db, id, { kind: 'member' });
}

export function dismissChurchUser(
  ctx: LocalContext,
  church: Church,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const leaving = await getUserAt(tx, church.id, id, caller.principal);
    const account = await lockAccount(tx.db, id);
    await refuseUnheldRole(tx, church, leaving.role, id, caller);
    await refuseLastAdministrator(tx, church, leaving, caller);
    if (leaving.invitation === null) await endRole(tx, account, church);
    else await withdrawInvitation(tx, account, church.id);
    await auditStaff(tx, caller, {
      action: 'church_user.removed',
      subjectId: id,
      churchId: church.id,
      before: { role: leaving.role },
    });
  });
}
