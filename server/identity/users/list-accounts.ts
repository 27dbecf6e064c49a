import { and, eq, inArray, max, ne, not, or, sql, type SQL } from 'drizzle-orm';
import type { UserType } from '#common/identity/access/permissions.ts';
import type {
  AccountDetail,
  AccountFilters,
  exportUsers,
  ListedAccount,
} from '#common/identity/api/admin-users.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { nameIn } from '#common/platform/languages.ts';
import { subtreeOf } from '#server/churches/core/find-church.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { groupsOf, inGroup } from '#server/members/core/memberships.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { column, exportList, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { sortOrder, oneOfEach, type Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { basicsOfAccount, churchRef } from '../auth/describe-user.ts';
import { isInvitee } from '../core/account-store.ts';
import { readContactChange, showContactChange } from '../core/contact-changes.ts';
import { isAwaited, readInvitations } from '../core/invitation-store.ts';
import { narrowById } from '../core/narrow-by-id.ts';
import { roleNames } from '../core/read-schema.ts';
import { searchAccounts } from '../core/search-accounts.ts';
import { accounts, invitations, sessions, type Account } from '../core/tables/accounts.ts';
import { accountRoles, roles } from '../core/tables/permissions.ts';
import { isSecondAdmin } from './change-contacts.ts';
import { isWithinRights } from './manage-users.ts';

const IS_ADMIN = eq(accounts.kind, 'admin');
export const HAS_ROLE = sql`${accounts.id} in (select account_id from ${accountRoles})`;

/** An account of each type meets one of its conditions. A member who holds a role at a church counts as a church user. */
const OF_TYPE: Record<UserType, (SQL | undefined)[]> = {
  admin: [IS_ADMIN],
  church: [eq(accounts.kind, 'church'), and(eq(accounts.kind, 'member'), HAS_ROLE)],
  member: [
    and(
      eq(accounts.kind, 'member'),
      sql`not exists (select from ${accountRoles} r where r.account_id = ${accounts.id})`,
    ),
  ],
};

export async function loadAccounts(ctx: LocalContext, ids: string[]): Promise<ListedAccount[]> {
  const { db } = ctx;
  const rows = await db
    .select({ account: accounts, name: people.name, church: churches })
    .from(accounts)
    .innerJoin(people, eq(people.id, accounts.personId))
    .leftJoin(churches, eq(churches.id, accounts.churchId))
    .where(inArray(accounts.id, ids));
  const held = await db
    .select({ accountId: accountRoles.accountId, role: roles, church: churches })
    .from(accountRoles)
    .innerJoin(roles, eq(roles.key, accountRoles.roleKey))
    .leftJoin(churches, eq(churches.id, accountRoles.churchId))
    .where(inArray(accountRoles.accountId, ids))
    .orderBy(churches.name, roles.key);
  const rolesOf = groupBy(held, (each) => each.accountId);
  const invitationsOf = groupBy(
    await readInvitations(ctx, inArray(invitations.accountId, ids)),
    (each) => each.accountId,
  );

  return rows.map(({ account, name, church }) => {
    const { id, kind, status, email, phone, language, churchId } = account;
    const own = (rolesOf.get(id) ?? []).map((each) => ({
      key: each.role.key,
      names: roleNames(each.role),
      church: churchRef(each.church),
    }));
    const invited = isInvitee(account) && status !== 'closed';
    const states = invited ? (invitationsOf.get(id) ?? []).map(({ state }) => state) : [];
    return {
      ...basicsOfAccount(account, name, church),
      user_type: kind === 'member' && own.length > 0 ? 'church' : kind,
      invited,
      invitation: states.find(isAwaited) ?? states[0] ?? null,
      mfa_method: account.mfaMethod,
      roles: own,
      created_at: account.createdAt.toISOString(),
      version: versionOf({
        name,
        email,
        phone,
        language,
        churchId,
        roles: kind === 'admin' && own.map(({ key }) => key),
      }),
    };
  });
}

function atOrUnder(churchId: string): SQL[] {
  return [
    sql`${accounts.churchId} in ${subtreeOf(churchId)}`,
    sql`${accounts.id} in (select account_id from ${accountRoles} where church_id in ${subtreeOf(churchId)})`,
  ];
}

export function accountListing(
  ctx: LocalContext,
  scope: SQL | undefined,
  {
    q,
    user_type: type,
    status,
    role,
    church_id: churchId,
    group_id: groupId,
    sort,
  }: AccountFilters,
): Listing<ListedAccount> {
  return {
    table: accounts,
    scope,
    filter: and(
      inGroup(accounts.personId, groupId),
      status ? eq(accounts.status, status) : ne(accounts.status, 'closed'),
      role === undefined
        ? undefined
        : sql`${accounts.id} in (select account_id from ${accountRoles} where role_key = ${role})`,
    ),
    anyOf: oneOfEach(
      type && OF_TYPE[type],
      churchId === undefined ? undefined : atOrUnder(churchId),
    ),
    search: q ? searchAccounts(q, sort.endsWith('name')) : undefined,
    order: sortOrder(sort, { name: accounts.searchName, date: accounts.createdAt }),
    load: (ids) => loadAccounts(ctx, ids),
  };
}

export function visibleAdmins(principal: Principal): SQL | undefined {
  return and(IS_ADMIN, narrowById(principal, 'Admin:CanView', accounts.id));
}

export function visibleUsers(principal: Principal): SQL | undefined {
  return and(
    narrowById(principal, 'User:CanView', accounts.id),
    or(not(IS_ADMIN), visibleAdmins(principal)),
  );
}

export async function findAccount(db: Db, scope: SQL | undefined, id: string): Promise<Account> {
  const [account] = await db
    .select()
    .from(accounts)
    .where(and(eq(accounts.id, id), scope));
  if (!account) throw new ApiError('not_found', { field: 'id' });
  return account;
}

export async function describeAccount(
  ctx: LocalContext,
  { user, ability }: Principal,
  scope: SQL | undefined,
  id: string,
): Promise<AccountDetail> {
  const { db } = ctx;
  const account = await findAccount(db, scope, id);
  const change = await readContactChange(db, id);
  const { seenAt } = onlyRow(
    await db
      .select({ seenAt: max(sessions.lastSeenAt) })
      .from(sessions)
      .where(eq(sessions.accountId, id)),
  );
  return {
    ...onlyRow(await loadAccounts(ctx, [id])),
    groups: (await groupsOf(db, account.personId)).filter(({ _id }) =>
      ability.can('Group:CanView', { _id }),
    ),
    last_seen_at: seenAt?.toISOString() ?? null,
    contact_change: change
      ? { ...showContactChange(change), can_confirm: await isSecondAdmin(ctx, change, user._id) }
      : null,
    within_rights:
      account.status !== 'closed' &&
      (await isWithinRights(db, account, { id: user._id, rules: user.ability })),
  };
}

export async function exportAccounts(
  ctx: LocalContext,
  { format, language, ...filters }: ParsedInput<typeof exportUsers>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const wording = language ?? caller.language;
  const t = translatorFor(wording);
  const rolesOf = (row: ListedAccount): string =>
    row.roles
      .map(({ names, church }) => nameIn(names, wording) + (church ? ` (${church.name})` : ''))
      .join(', ');
  const columns: ExportColumn<ListedAccount>[] = [
    column(t('documents.name'), 28, (row) => row.name),
    column(t('people.type'), 14, (row) => t(`people.types.${row.user_type}`)),
    column(t('documents.email'), 30, (row) => row.email),
    column(t('documents.phone'), 18, (row) => row.phone),
    column(t('documents.church'), 28, (row) => row.church?.name),
    column(t('people.roles'), 32, rolesOf),
    column(t('documents.status'), 14, (row) => t(`people.status.${row.status}`)),
    column(t('people.joined'), 12, (row) => ({ day: row.created_at.slice(0, 10) })),
  ];
  await auditExport(ctx, caller, 'users', filters.church_id, { format });
  const listing = accountListing(ctx, visibleUsers(caller.principal), filters);
  return exportList(ctx.db, listing, { name: t('documents.file_users'), format, columns });
}
