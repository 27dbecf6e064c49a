import { and, eq, inArray, like, or, sql, type SQL } from 'drizzle-orm';
import type {
  Broadcast,
  BroadcastFilters,
  exportRecipients,
  Recipient,
  RecipientFilters,
} from '#common/messaging/api/broadcasts.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { people } from '#server/members/core/tables/people.ts';
import { notHiddenFrom, numberPattern } from '#server/members/groups/find-people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { column, exportList } from '#server/platform/lists/export-list.ts';
import { equals, matchEveryWord, hasWords } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { prefetchIdsByName } from '#server/platform/lists/prefetch-ids.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { broadcastRecipients, broadcasts } from '../core/tables/broadcasts.ts';

async function loadBroadcasts(db: Db, ids: string[]): Promise<Broadcast[]> {
  const rows = await db
    .select({ row: broadcasts, sender: people.name })
    .from(broadcasts)
    .innerJoin(people, eq(people.id, broadcasts.sentBy))
    .where(inArray(broadcasts.id, ids));
  return rows.map(({ row, sender }) => ({
    _id: row.id,
    message: row.message,
    encoding: row.encoding,
    pages: row.pages,
    audience: row.audience.audience,
    audience_name: row.audienceName,
    level: (row.audience.audience === 'level' && row.audience.level) || null,
    staff_only: row.audience.audience !== 'group' && row.audience.staff_only,
    status: row.status,
    held_by: row.heldBy,
    last_problem: row.lastProblem,
    recipients: row.recipients,
    without_number: row.withoutNumber,
    counts: row.counts,
    sent_by: sender,
    created_at: row.createdAt.toISOString(),
  }));
}

export async function getBroadcast(db: Db, id: string): Promise<Broadcast> {
  const [broadcast] = await loadBroadcasts(db, [id]);
  if (!broadcast) throw new ApiError('not_found');
  return broadcast;
}

export function broadcastListing(
  db: Db,
  principal: Principal,
  { q, status, sort }: BroadcastFilters,
): Listing<Broadcast> {
  const words = sql`${broadcasts.message} || ' ' || ${broadcasts.audienceName}`;
  return {
    table: broadcasts,
    scope: narrowById(principal, 'Message:CanView', broadcasts.id),
    filter: and(equals(broadcasts.status, status), hasWords(words, q)),
    order: { key: broadcasts.createdAt, descending: sort.startsWith('-') },
    load: (ids) => loadBroadcasts(db, ids),
  };
}

/**
 * The recipients of an event's message who are attendees and none of our people, by their ids.
 * Their names are given only to a caller who may see that event's attendees.
 */
async function nameAttendees(
  db: Db,
  { ability }: Principal,
  recipientIds: string[],
): Promise<Map<string, string | null>> {
  if (recipientIds.length === 0) return new Map();
  const rows = await queryRows<{ id: string; event_id: string; name: string }>(
    db,
    sql`select r.id, m.event_id, string_agg(distinct t.name, ', ') as name
      from broadcast_recipients r
      join event_messages m on m.id = r.broadcast_id
      join attendees t on t.event_id = m.event_id and t.phone = r.phone
      where r.id in ${recipientIds} and r.person_id is null
      group by r.id, m.event_id`,
  );
  return new Map(
    rows.map(({ id, event_id, name }) => [
      id,
      ability.can('Event:CanOrganise', { _id: event_id }) ? name : null,
    ]),
  );
}

async function loadRecipients(db: Db, principal: Principal, ids: string[]): Promise<Recipient[]> {
  const rows = await db
    .select({ row: broadcastRecipients, name: people.name })
    .from(broadcastRecipients)
    .leftJoin(people, eq(people.id, broadcastRecipients.personId))
    .where(inArray(broadcastRecipients.id, ids));
  const attendees = await nameAttendees(db, principal, ids);
  return rows.map(({ row, name }) => ({
    _id: row.id,
    name: name ?? attendees.get(row.id) ?? null,
    attendee: attendees.has(row.id),
    phone: row.phone && maskPhone(row.phone),
    status: row.status,
    problem: row.problem,
    sent_at: row.sentAt?.toISOString() ?? null,
  }));
}

/** In the order in which they are sent. */
export function recipientListing(
  db: Db,
  principal: Principal,
  broadcastId: string,
  { q, status }: RecipientFilters,
): Listing<Recipient> {
  const { id, phone, personId } = broadcastRecipients;
  const hasDigits = (pattern: string): SQL => like(phone, numberPattern(pattern));
  const matches = (pattern: string): SQL | undefined =>
    or(
      hasDigits(pattern),
      sql`exists (select from people p where p.id = ${personId} and p.search_name like ${pattern})`,
    );
  return {
    table: broadcastRecipients,
    scope: and(
      eq(broadcastRecipients.broadcastId, broadcastId),
      notHiddenFrom(principal, personId),
    ),
    filter: equals(broadcastRecipients.status, status),
    search: q
      ? {
          anywhere: matchEveryWord(q, matches),
          indexed: async () => [
            /\p{L}/u.test(q)
              ? await prefetchIdsByName(db, personId, people, q)
              : matchEveryWord(q, hasDigits),
          ],
        }
      : undefined,
    order: { key: id, descending: false },
    load: (ids) => loadRecipients(db, principal, ids),
  };
}

export async function exportResults(
  ctx: LocalContext,
  id: string,
  { format, language, ...filters }: ParsedInput<typeof exportRecipients>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const { audience_name: name } = await getBroadcast(ctx.db, id);
  const t = translatorFor(language ?? caller.language);
  await auditStaff(ctx, caller, {
    action: 'broadcast.exported',
    subjectId: id,
    after: { name, format },
  });
  return exportList(ctx.db, recipientListing(ctx.db, caller.principal, id, filters), {
    name: t('outreach.sms.file'),
    format,
    columns: [
      column(t('documents.name'), 28, (row) => row.name),
      column(t('documents.phone'), 18, (row) => row.phone),
      column(t('documents.status'), 20, (row) => t(`outreach.result.${row.status}`)),
      column(t('outreach.sms.sent_at'), 26, (row) => row.sent_at),
      column(t('records.detail'), 44, (row) => row.problem),
    ],
  });
}
