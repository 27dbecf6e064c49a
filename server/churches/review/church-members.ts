import { and, eq, isNotNull, like, not, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import {
  exportChurchMembers,
  type ChurchMember,
  type MemberFilters,
} from '#common/churches/api/church-members.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { findMembers } from '#server/members/core/people.ts';
import { people, rollEntries } from '#server/members/core/tables/people.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { inIds, orNull, selectRows } from '#server/platform/db/select-rows.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { column, exportList } from '#server/platform/lists/export-list.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import { MAX_COUNTED_ROWS, sortOrder } from '#server/platform/lists/listing.ts';
import { rowByRow } from '#server/platform/lists/prefetch-ids.ts';
import type { LongListing } from '#server/platform/lists/read-all.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { requireChurchScope } from '../core/church-scope.ts';
import { subtreeOf } from '../core/find-church.ts';
import { churches } from '../core/tables/churches.ts';

/** Someone who is on several rolls is shown at the first church that the list is about. */
async function loadMembers(
  db: Db,
  ids: string[],
  listed: (churchId: SQLWrapper) => SQL | undefined,
): Promise<ChurchMember[]> {
  const rows = await selectRows(
    db,
    {
      id: people.id,
      name: people.name,
      phone: people.phone,
      email: people.email,
      createdAt: people.createdAt,
      accountId: orNull(accounts.id),
      accountPhone: accounts.phone,
      accountEmail: accounts.email,
      memberNumber: rollEntries.memberNumber,
      churchId: churches.id,
      churchName: churches.name,
    },
    sql`${people}
      left join ${accounts} on ${accounts.personId} = ${people.id}
      left join ${rollEntries} on ${and(eq(rollEntries.personId, people.id), listed(rollEntries.churchId))}
      join ${churches} on ${churches.id} = coalesce(${rollEntries.churchId}, ${accounts.churchId})
      where ${inIds(people.id, ids)} order by ${churches.name} desc`,
  );
  return rows.map((row) => ({
    _id: row.id,
    account_id: row.accountId,
    name: row.name ?? '',
    phone: row.accountPhone ?? row.phone,
    email: row.accountEmail ?? row.email,
    member_number: row.memberNumber,
    church_id: row.churchId,
    church_name: row.churchName,
    since: new Date(row.createdAt).toISOString(),
  }));
}

/** Whether some rolls surely hold more people than a list counts, even if each of the caller's special denies hides one. */
async function hasLongRolls(db: Db, { user }: Principal, which: SQL | undefined): Promise<boolean> {
  // A fifth more entries are read, since someone can be on several rolls.
  const some = db
    .select({ id: rollEntries.personId })
    .from(rollEntries)
    .where(which)
    .limit(1.2 * MAX_COUNTED_ROWS)
    .as('entries');
  const found = await db.$count(db.selectDistinct().from(some).as('persons'));
  return found - user.authorization.special_deny.length > MAX_COUNTED_ROWS;
}

export async function memberListing(
  db: Db,
  principal: Principal,
  { church_id: at, q, has_account: hasAccount, sort }: MemberFilters,
): Promise<LongListing<ChurchMember>> {
  const scope =
    at === undefined ? undefined : await requireChurchScope(db, principal, 'Church:CanView', at);
  const listed = (churchId: SQLWrapper): SQL | undefined =>
    and(
      at === undefined ? sql`${churchId} is not null` : sql`${churchId} in ${subtreeOf(at)}`,
      narrowById(principal, 'Church:CanView', churchId),
    );
  // The `offset` keeps PostgreSQL from first reading every account, or every roll, into memory.
  const withAccount = (where?: SQL): SQL =>
    sql`exists (select from ${accounts} where ${and(eq(accounts.personId, people.id), where)} offset 0)`;
  const onRoll = (where?: SQL): SQL =>
    sql`exists (select from ${rollEntries} where ${and(eq(rollEntries.personId, people.id), where)} offset 0)`;
  const visible = narrowById(principal, 'User:CanView', accounts.id);
  const matches = (pattern: string): SQL | undefined => {
    if (!/\d/u.test(pattern)) return like(people.searchName, pattern);
    const digits = pattern.replace(/^%0/u, '%');
    return or(
      like(people.phone, digits),
      withAccount(like(accounts.phone, digits)),
      onRoll(eq(rollEntries.memberNumber, pattern.slice(1, -1).toUpperCase())),
    );
  };
  // One church's few are found from its roll. An area's thousands and a denomination's millions are walked in order, as far as needed.
  const isEveryone = !scope || scope.church.level === 'hq';
  const isWalked =
    !isEveryone &&
    !q &&
    hasAccount === undefined &&
    (await hasLongRolls(db, principal, listed(rollEntries.churchId)));
  const amongListed = sql`${people.id} in (
    select person_id from ${rollEntries} where ${listed(rollEntries.churchId)}
    union all
    select person_id from ${accounts} where ${listed(accounts.churchId)})`;
  const atChurches = isWalked ? rowByRow(amongListed) : amongListed;
  return {
    table: people,
    isLong: isWalked,
    isReadWhole: !isEveryone && !isWalked,
    scope: and(
      isEveryone
        ? or(onRoll(listed(rollEntries.churchId)), withAccount(listed(accounts.churchId)))
        : atChurches,
      sql`${people.kind} = 'member'`,
      isNotNull(people.name),
      visible && not(withAccount(not(visible))),
    ),
    filter:
      hasAccount === undefined
        ? undefined
        : hasAccount
          ? sql`${people.id} in (select person_id from ${accounts})`
          : not(withAccount()),
    search: q
      ? {
          anywhere: matchEveryWord(q, matches),
          indexed: () => findMembers(db, q, sort.endsWith('name')),
        }
      : undefined,
    order: sortOrder(sort, { name: people.searchName, since: people.createdAt }),
    load: (ids) => loadMembers(db, ids, listed),
    batchSize: 1000,
  };
}

export async function exportMembers(
  ctx: LocalContext,
  { format, language, ...filters }: ParsedInput<typeof exportChurchMembers>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const t = translatorFor(language ?? caller.language);
  const listing = await memberListing(ctx.db, caller.principal, filters);
  await auditExport(ctx, caller, 'members', filters.church_id, { format });
  return exportList(ctx.db, listing, {
    name: t('tree.file_members'),
    format,
    columns: [
      column(t('documents.name'), 28, (row) => row.name),
      column(t('documents.member_number'), 16, (row) => row.member_number),
      column(t('documents.church'), 28, (row) => row.church_name),
      column(t('documents.phone'), 18, (row) => row.phone),
      column(t('documents.email'), 30, (row) => row.email),
    ],
  });
}
