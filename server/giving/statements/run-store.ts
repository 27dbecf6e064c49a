import { and, count, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { RunStatement, StatementRun } from '#common/giving/api/statements.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { requireAllGrants } from '#server/members/roll/entry-access.ts';
import { messages, type Message } from '#server/messaging/core/tables/messages.ts';
import { ApiError, ignoreRefusal } from '#server/platform/api-error.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { hasWords } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import type { Principal } from '#server/platform/principal.ts';
import {
  statementFiles,
  statementItems,
  statementRuns,
  type RunRow,
} from '../core/tables/statements.ts';

export const STATEMENT_GRANTS: [Grant, Grant] = ['Giver:CanView', 'Roll:CanView'];

/** The message of an item, if it has one. */
export const MAIL_PURPOSE = sql`'statement:' || statement_items.id`;
/** Null for an item that is printed. */
export const RECIPIENT = sql`coalesce(statement_items.email, statement_items.phone)`;
const OUTCOME = sql<RunStatement['outcome']>`coalesce(
  (select case when m.channel = 'sms' and m.status in ('sent', 'unconfirmed') then 'texted'
     else case m.status when 'sent' then 'mailed' when 'failed' then 'failed' when 'withdrawn' then 'stopped' else 'waiting' end end
   from messages m where m.purpose = ${MAIL_PURPOSE}),
  case when statement_items.done and ${RECIPIENT} is null then 'printed'
       when statement_items.done or (select r.status from statement_runs r where r.id = statement_items.run_id) <> 'running'
         then 'stopped'
       else 'waiting' end)`;

async function loadRuns(db: Db, ids: string[]): Promise<StatementRun[]> {
  const counted = (where: SQL): SQL<number> => sql`count(*) filter (where ${where})`;
  const ended = (channel: Message['channel'], ...statuses: Message['status'][]): SQL<number> =>
    counted(sql`${messages.channel} = ${channel} and ${inArray(messages.status, statuses)}`);
  const rows = await db
    .select({
      run: statementRuns,
      starter: people.name,
      statement_count: count(statementItems.id),
      mail_count: count(statementItems.email),
      sms_count: count(statementItems.phone),
      total_minor: sql<number>`coalesce(sum(${statementItems.totalMinor}), 0)::bigint`,
      done_count: counted(sql`${statementItems.done}`),
      mails_sent: ended('mail', 'sent'),
      mails_failed: ended('mail', 'failed'),
      // One that the provider never confirms is not sent again, so nothing is left to wait for.
      sms_sent: ended('sms', 'sent', 'unconfirmed'),
      sms_failed: ended('sms', 'failed'),
      file_count: db.$count(statementFiles, eq(statementFiles.runId, statementRuns.id)),
    })
    .from(statementRuns)
    .leftJoin(statementItems, eq(statementItems.runId, statementRuns.id))
    .leftJoin(messages, eq(messages.purpose, MAIL_PURPOSE))
    .leftJoin(accounts, eq(accounts.id, statementRuns.accountId))
    .leftJoin(people, eq(people.id, accounts.personId))
    .where(inArray(statementRuns.id, ids))
    .groupBy(statementRuns.id, people.name);
  return rows.map(({ run, starter, ...counts }) => ({
    ...counts,
    _id: run.id,
    church_id: run.churchId,
    from: run.fromDay,
    to: run.toDay,
    by: run.unit,
    delivery: run.delivery,
    status: run.status,
    currency: run.currency,
    done_count: counts.done_count + (run.status === 'running' ? run.drawnCount : 0),
    started_by: starter ?? '',
    started_at: run.createdAt.toISOString(),
  }));
}

/** Someone above a church sees only runs that hold no more than they may see themselves. */
export function runListing(db: Db, { church, through }: ChurchScope): Listing<StatementRun> {
  return {
    table: statementRuns,
    scope: and(
      eq(statementRuns.churchId, church.id),
      through ? sql`${statementRuns.through}->>'id' = ${through.id}` : undefined,
    ),
    order: { key: statementRuns.createdAt, descending: true },
    load: (ids) => loadRuns(db, ids),
  };
}

export async function getAuthorizedRun(db: Db, principal: Principal, id: string): Promise<RunRow> {
  const [run] = await db.select().from(statementRuns).where(eq(statementRuns.id, id));
  const churchScope =
    run &&
    (await requireAllGrants(db, principal, STATEMENT_GRANTS, run.churchId).catch(ignoreRefusal));
  if (!run || !churchScope || (churchScope.through && churchScope.through.id !== run.through?.id))
    throw new ApiError('not_found', { field: 'id' });
  return run;
}

export async function showRun(db: Db, principal: Principal, id: string): Promise<StatementRun> {
  await getAuthorizedRun(db, principal, id);
  return onlyRow(await loadRuns(db, [id]));
}

export function itemListing(
  db: Db,
  runId: string,
  { q, outcome }: { q?: string; outcome?: string },
): Listing<RunStatement> {
  const { id, name, email, phone, totalMinor } = statementItems;
  return {
    table: statementItems,
    scope: eq(statementItems.runId, runId),
    filter: and(
      hasWords(name, q),
      outcome === undefined ? undefined : sql`${OUTCOME} = ${outcome}`,
    ),
    order: { key: statementItems.position, descending: false },
    load: (ids) =>
      db
        .select({ _id: id, name, email, phone, total_minor: totalMinor, outcome: OUTCOME })
        .from(statementItems)
        .where(inArray(id, ids)),
  };
}
