import { isIP } from 'node:net';
import { and, eq, inArray, like, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { LogFilters, LogRow } from '#common/console/api/admin-records.ts';
import { splitAction, type LogType } from '#common/platform/audit.ts';
import { maskEmail, maskPhone } from '#common/platform/masks.ts';
import { parseUsername } from '#server/identity/core/contact.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { accessLogs } from '#server/identity/core/tables/sign-ins.ts';
import { people } from '#server/members/core/tables/people.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { auditEntries, SIGN_INS } from '#server/platform/audit/tables.ts';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { matchEveryWord, withinLocalDays } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { prefetchIdsByName, onlyWhere } from '#server/platform/lists/prefetch-ids.ts';
import type { Principal } from '#server/platform/principal.ts';
import { serverErrors } from '../core/tables/records.ts';
import { mayNameAccount, mayNamePerson } from './name-visibility.ts';

type Found = Partial<Omit<LogRow, 'at'>> & Pick<LogRow, '_id' | 'event'> & { at: Date };

interface Log {
  table: Listing<LogRow>['table'];
  at: PgColumn;
  scope?: SQL;
  failed: SQL;
  /** For a log of what people did: the rows whose person the caller may know. */
  personSeen?(principal: Principal): SQL;
  matching(q: string, seen?: SQL): SQL | undefined;
  /** For a long log, if an index does not serve `matching`. */
  indexed?(db: Db, q: string, seen?: SQL): Promise<SQL | undefined>;
  load(db: Db, ids: string[]): Promise<Found[]>;
}

/** Its start is enough, since it may have been read out over the phone. */
const SHORTEST_REQUEST_ID = 8;

const peopleNamed = (pattern: string): SQL =>
  sql`select id from people where search_name like ${pattern}`;

const LOGS: Record<LogType, Log> = {
  access: {
    table: accessLogs,
    at: accessLogs.at,
    failed: sql`false`,
    personSeen: (principal) => mayNameAccount(principal, accessLogs.accountId),
    matching: (q, seen) =>
      or(
        and(eq(accessLogs.address, q), seen),
        matchEveryWord(q, (pattern) =>
          or(
            like(foldedText(accessLogs.route), pattern),
            and(
              sql`${accessLogs.accountId} in (select id from accounts where person_id in (${peopleNamed(pattern)}))`,
              seen,
            ),
          ),
        ),
      ),
    async indexed(db, q, seen) {
      if (q.startsWith('/')) return sql`starts_with(${accessLogs.route}, ${q})`;
      return onlyWhere(
        isIP(q)
          ? eq(accessLogs.address, q)
          : await prefetchIdsByName(db, accessLogs.accountId, accounts, q),
        seen,
      );
    },
    load: (db, ids) =>
      db
        .select({
          _id: accessLogs.id,
          at: accessLogs.at,
          event: accessLogs.comment,
          who: people.name,
          account_id: accounts.id,
          detail: accessLogs.route,
          address: accessLogs.address,
        })
        .from(accessLogs)
        .innerJoin(accounts, eq(accounts.id, accessLogs.accountId))
        .innerJoin(people, eq(people.id, accounts.personId))
        .where(inArray(accessLogs.id, ids)),
  },

  'sign-ins': {
    table: auditEntries,
    at: auditEntries.at,
    scope: and(
      sql`split_part(${auditEntries.action}, '.', 1) = 'account'`,
      inArray(auditEntries.action, SIGN_INS),
    ),
    failed: eq(auditEntries.action, 'account.sign_in_refused'),
    personSeen: (principal) => mayNamePerson(principal, auditEntries.personId),
    matching: (q, seen) =>
      and(
        or(
          eq(auditEntries.address, q),
          matchEveryWord(
            q,
            (pattern) => sql`${auditEntries.personId} in (${peopleNamed(pattern)})`,
          ),
        ),
        seen,
      ),
    indexed: async (db, q, seen) =>
      onlyWhere(
        isIP(q)
          ? eq(auditEntries.address, q)
          : await prefetchIdsByName(db, auditEntries.personId, people, q),
        seen,
      ),
    async load(db, ids) {
      const rows = await db
        .select({
          id: auditEntries.id,
          at: auditEntries.at,
          action: auditEntries.action,
          address: auditEntries.address,
          who: people.name,
          accountId: accounts.id,
        })
        .from(auditEntries)
        .leftJoin(people, eq(people.id, auditEntries.personId))
        .leftJoin(accounts, eq(accounts.personId, people.id))
        .where(inArray(auditEntries.id, ids));
      return rows.map(({ id, at, action, address, who, accountId }) => ({
        _id: id,
        at,
        event: splitAction(action)[1],
        who,
        account_id: accountId,
        address,
      }));
    },
  },

  messages: {
    table: messages,
    at: messages.createdAt,
    failed: eq(messages.status, 'failed'),
    matching: (q) => eq(messages.recipient, parseUsername(q)?.recipient ?? q),
    async load(db, ids) {
      const rows = await db
        .select({
          id: messages.id,
          createdAt: messages.createdAt,
          channel: messages.channel,
          recipient: messages.recipient,
          status: messages.status,
          lastProblem: messages.lastProblem,
        })
        .from(messages)
        .where(inArray(messages.id, ids));
      return rows.map(({ id, createdAt, channel, recipient, status, lastProblem }) => ({
        _id: id,
        at: createdAt,
        event: channel,
        who: recipient && (channel === 'sms' ? maskPhone : maskEmail)(recipient),
        status,
        detail: status === 'sent' ? null : lastProblem,
      }));
    },
  },

  errors: {
    table: serverErrors,
    at: serverErrors.at,
    failed: eq(serverErrors.source, 'job'),
    matching: (q) =>
      or(
        matchEveryWord(q, (pattern) => like(foldedText(serverErrors.detail), pattern)),
        q.length < SHORTEST_REQUEST_ID
          ? undefined
          : sql`exists (select from unnest(${serverErrors.requestIds}) request_id
                        where starts_with(lower(request_id), ${q.toLowerCase()}))`,
      ),
    async load(db, ids) {
      const rows = await db.select().from(serverErrors).where(inArray(serverErrors.id, ids));
      return rows.map(({ id, at, source, detail, times }) => ({
        _id: id,
        at,
        event: source,
        detail,
        times,
      }));
    },
  },
};

const NOTHING = {
  who: null,
  account_id: null,
  detail: null,
  address: null,
  status: null,
  times: 1,
};

const HIDDEN = { who: null, who_hidden: true, account_id: null, address: null };

async function loadRows(db: Db, log: Log, seen: SQL | undefined, ids: string[]): Promise<LogRow[]> {
  const { table } = log;
  const hidden = seen
    ? await queryRows<{ id: string }>(
        db,
        sql`select id from ${table} where ${inArray(table.id, ids)} and not ${seen}`,
      )
    : [];
  const hiddenIds = new Set(idsOf(hidden));
  return (await log.load(db, ids)).map((row) => ({
    ...NOTHING,
    ...row,
    ...(hiddenIds.has(row._id) && HIDDEN),
    at: row.at.toISOString(),
  }));
}

export function logListing(
  db: Db,
  principal: Principal,
  type: LogType,
  filters: LogFilters,
): Listing<LogRow> {
  const log = LOGS[type];
  const { q, failed, sort } = filters;
  const seen = log.personSeen?.(principal);
  return {
    table: log.table,
    scope: log.scope,
    filter: and(
      withinLocalDays(log.at, filters),
      failed === undefined ? undefined : sql`(${log.failed}) = ${failed}`,
    ),
    search: q
      ? {
          anywhere: log.matching(q, seen),
          indexed: async () => [
            log.indexed ? await log.indexed(db, q, seen) : log.matching(q, seen),
          ],
        }
      : undefined,
    order: { key: log.at, descending: sort === '-date' },
    load: (ids) => loadRows(db, log, seen, ids),
  };
}
