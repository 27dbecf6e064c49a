import { and, eq, inArray, like, or, sql, type SQL } from 'drizzle-orm';
import { CHURCH_ROLES, type ChurchRole } from '#common/churches/churches.ts';
import {
  exportChurchUsers,
  type ChurchUser,
  type ChurchUserFilters,
} from '#common/identity/api/church-users.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { column, exportList, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { equals, matchEveryWord } from '#server/platform/lists/filters.ts';
import { readOne, type Listing } from '#server/platform/lists/listing.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { isInvitee } from '../core/account-store.ts';
import { readInvitations, type FollowedInvitation } from '../core/invitation-store.ts';
import { accounts, invitations } from '../core/tables/accounts.ts';
import { accountRoles } from '../core/tables/permissions.ts';

/** Only what the inviter gave, since the account may be that of someone who never accepts. */
function describeInvitee(invitation: FollowedInvitation): ChurchUser {
  const { accountId, name, channel, recipient, role, state } = invitation;
  return {
    _id: accountId,
    name,
    email: channel === 'email' ? recipient : null,
    phone: channel === 'sms' ? recipient : null,
    role: role ?? 'viewer',
    status: 'invited',
    invitation: state,
    mfa: false,
    is_self: false,
  };
}

async function loadUsers(
  ctx: LocalContext,
  churchId: string,
  ids: string[],
  selfId: string,
): Promise<ChurchUser[]> {
  const rows = await ctx.db
    .select({ account: accounts, name: people.name, roleKey: accountRoles.roleKey })
    .from(accounts)
    .innerJoin(people, eq(people.id, accounts.personId))
    .innerJoin(
      accountRoles,
      and(eq(accountRoles.accountId, accounts.id), eq(accountRoles.churchId, churchId)),
    )
    .where(inArray(accounts.id, ids));
  const invited = await readInvitations(
    ctx,
    and(eq(invitations.churchId, churchId), inArray(invitations.accountId, ids)),
  );
  const users = new Map(invited.map((each) => [each.accountId, describeInvitee(each)]));
  for (const held of groupBy(rows, (row) => row.account.id).values()) {
    const { account, name } = onlyRow(held);
    const { id, email, phone, status, mfaMethod } = account;
    if (isInvitee(account) && users.has(id)) continue;
    users.set(id, {
      _id: id,
      name: name ?? '',
      email,
      phone,
      // An admin can give one account several roles at a church. The strongest stands for them.
      role: CHURCH_ROLES.find((role) => held.some((row) => row.roleKey === role)) ?? 'viewer',
      status:
        status === 'pending_confirmation'
          ? 'invited'
          : status === 'active'
            ? status
            : 'deactivated',
      invitation: null,
      mfa: mfaMethod !== null,
      is_self: id === selfId,
    });
  }
  return [...users.values()];
}

export function churchUserListing(
  ctx: LocalContext,
  churchId: string,
  { user }: Principal,
  { q, role, sort }: ChurchUserFilters = { sort: 'name' },
): Listing<ChurchUser> {
  const heldOrOffered = (roleKey?: ChurchRole): SQL =>
    inArray(
      accounts.id,
      ctx.db
        .select({ id: accountRoles.accountId })
        .from(accountRoles)
        .where(and(eq(accountRoles.churchId, churchId), equals(accountRoles.roleKey, roleKey)))
        .union(
          ctx.db
            .select({ id: invitations.accountId })
            .from(invitations)
            .where(and(eq(invitations.churchId, churchId), equals(invitations.role, roleKey))),
        ),
    );
  const asInvited = (value: SQL, otherwise: SQL): SQL =>
    sql`coalesce((select ${value} from invitations i
      where i.account_id = ${accounts.id} and i.church_id = ${churchId}), ${otherwise}, '')`;
  const name = foldedText(
    asInvited(sql`i.name`, sql`(select p.name from people p where p.id = ${accounts.personId})`),
  );
  const contacts = asInvited(
    sql`i.recipient`,
    sql`concat_ws(' ', ${accounts.email}, ${accounts.phone})`,
  );
  const matches = (pattern: string): SQL | undefined =>
    or(like(name, pattern), like(contacts, pattern.replace(/^%0(?=\d)/u, '%')));
  return {
    table: accounts,
    scope: heldOrOffered(),
    filter: and(role && heldOrOffered(role), q ? matchEveryWord(q, matches) : undefined),
    order: { key: name, descending: sort === '-name' },
    load: (ids) => loadUsers(ctx, churchId, ids, user._id),
  };
}

export async function getUserAt(
  ctx: LocalContext,
  churchId: string,
  id: string,
  principal: Principal,
): Promise<ChurchUser> {
  const found = await readOne(ctx.db, churchUserListing(ctx, churchId, principal), id);
  if (!found) throw new ApiError('not_found', { field: 'id' });
  return found;
}

export async function exportUserList(
  ctx: LocalContext,
  churchId: string,
  { format, language, ...filters }: ParsedInput<typeof exportChurchUsers>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(language ?? caller.language);
  const columns: ExportColumn<ChurchUser>[] = [
    column(t('documents.name'), 28, (row) => row.name),
    column(t('documents.email'), 30, (row) => row.email),
    column(t('documents.phone'), 18, (row) => row.phone),
    column(t('documents.role'), 16, (row) => t(`documents.role_${row.role}`)),
    column(t('documents.status'), 14, (row) => t(`documents.user_${row.status}`)),
  ];
  await auditExport(ctx, caller, 'church_users', churchId, { format });
  return exportList(ctx.db, churchUserListing(ctx, churchId, caller.principal, filters), {
    name: t('documents.file_users'),
    format,
    columns,
  });
}
