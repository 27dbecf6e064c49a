import { and, eq, like, ne, sql, type SQL } from 'drizzle-orm';
import {
  listAdminChurches,
  type AdminChurch,
  type AdminChurchDetail,
} from '#common/api/admin-churches.ts';
import type { ParsedInput } from '#common/api/call.ts';
import type { Page } from '#common/api/fields.ts';
import { ApiError } from '../../api-error.ts';
import { onlyRow, queryRows, type Db } from '../../db/database.ts';
import { offsetOf } from '../../http/paging.ts';
import { everyWord, folded } from '../../lists/filters.ts';
import type { Principal } from '../../principal.ts';
import { accounts } from '../accounts/tables.ts';
import { findSubmitted, showApplication } from '../applications/application-store.ts';
import { applications } from '../applications/tables.ts';
import { showPayoutChange } from '../church-profile/change-payout.ts';
import { getChurch } from '../churches/find-church.ts';
import { people } from '../people/tables.ts';
import { narrowById } from '../permissions/narrow-by-id.ts';

/** Applications that wait or were declined, beside the churches in the tree. */
const ENTRIES = sql`(
  select a.id, a.status, a.name, claimed.code, a.level, a.town, a.parent_id,
         a.church_id is not null as is_claim, false as payout_change_pending, a.submitted_at as since
  from applications a left join churches claimed on claimed.id = a.church_id
  where a.status in ('pending', 'declined')
  union all
  select c.id, c.status, c.name, c.code, c.level, c.town, c.parent_id, false,
         exists (select from payout_changes p where p.church_id = c.id and p.status <> 'declined'),
         c.created_at
  from churches c
) entries`;

async function readEntries(
  db: Db,
  where: SQL,
  limit: number,
  offset: number,
): Promise<AdminChurch[]> {
  const rows = await queryRows<Omit<AdminChurch, 'since'> & { since_ms: number }>(
    db,
    sql`select id as _id, status, name, code, level, town, is_claim, payout_change_pending,
        (select above.name from churches above where above.id = entries.parent_id) as parent_name,
        (extract(epoch from since) * 1000)::bigint as since_ms
      from ${ENTRIES} where ${where} order by since desc, name, id limit ${limit} offset ${offset}`,
  );
  return rows.map(({ since_ms, ...row }) => ({ ...row, since: new Date(since_ms).toISOString() }));
}

export async function listForReview(
  db: Db,
  principal: Principal,
  query: ParsedInput<typeof listAdminChurches>['query'],
): Promise<Page<AdminChurch>> {
  const { q, status, payout_change_pending: changing, page, limit } = query;
  const where =
    and(
      narrowById(principal, 'Church:CanView', sql`id`),
      status && sql`status = ${status}`,
      changing === undefined ? undefined : sql`payout_change_pending = ${changing}`,
      q
        ? everyWord(q, (pattern) => like(folded(sql`concat_ws(' ', name, town, code)`), pattern))
        : undefined,
    ) ?? sql`true`;
  const { total } = onlyRow(
    await queryRows<{ total: number }>(
      db,
      sql`select count(*) as total from ${ENTRIES} where ${where}`,
    ),
  );
  return { data: await readEntries(db, where, limit, offsetOf(query)), total, page, limit };
}

async function applicantOf(db: Db, accountId: string): Promise<AdminChurchDetail['applicant']> {
  const { account, name } = onlyRow(
    await db
      .select({ account: accounts, name: people.name })
      .from(accounts)
      .innerJoin(people, eq(people.id, accounts.personId))
      .where(eq(accounts.id, accountId)),
  );
  return { _id: account.id, name: name ?? '', email: account.email, phone: account.phone };
}

export async function showForReview(db: Db, id: string): Promise<AdminChurchDetail> {
  const application = await findSubmitted(db, id);
  const undecided = application?.status === 'approved' ? undefined : application;
  const entryId = undecided?.id ?? application?.churchId ?? id;
  const [entry] = await readEntries(db, sql`id = ${entryId}`, 1, 0);
  if (!entry) throw new ApiError('church_not_found', { field: 'id' });
  const church = undecided ? undefined : await getChurch(db, entryId);
  const rivals =
    undecided?.churchId &&
    and(
      eq(applications.churchId, undecided.churchId),
      eq(applications.status, 'pending'),
      ne(applications.id, undecided.id),
    );
  return {
    ...entry,
    application: application ? await showApplication(db, application) : null,
    applicant: application?.accountId ? await applicantOf(db, application.accountId) : null,
    rival_count: rivals ? await db.$count(applications, rivals) : 0,
    payout_account: (church ?? undecided)?.payoutAccount ?? null,
    payout_change: await showPayoutChange(db, entryId),
    subaccount: church?.subaccountCode
      ? { code: church.subaccountCode, verified: church.subaccountVerified }
      : null,
  };
}
