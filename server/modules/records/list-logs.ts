import { isIP } from 'node:net';
import { and, eq, inArray, like, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { LogFilters, LogRow } from '#common/api/admin-records.ts';
import { splitAction, type LogType } from '#common/audit.ts';
import { maskEmail, maskPhone } from '#common/masks.ts';
import type { Db } from '../../db/database.ts';
import { folded } from '../../db/words.ts';
import { amongNamed } from '../../lists/among.ts';
import { everyWord } from '../../lists/filters.ts';
import { withinLocalDays } from '../../lists/instants.ts';
import type { Listing } from '../../lists/listing.ts';
import { parseUsername } from '../accounts/contact.ts';
import { accounts } from '../accounts/tables.ts';
import { auditEntries, SIGN_INS } from '../audit/tables.ts';
import { accessLogs } from '../auth/tables.ts';
import { messages } from '../messages/tables.ts';
import { people } from '../people/tables.ts';
import { serverErrors } from './tables.ts';

type Found = Partial<Omit<LogRow, 'at'>> & Pick<LogRow, '_id' | 'event'> & { at: Date };

interface Log {
  table: Listing<LogRow>['table'];
  at: PgColumn;
  scope?: SQL;
  failed: SQL;
  matching(q: string): SQL | undefined;
  /** For a long log, if an index does not serve `matching`. */
  indexed?(db: Db, q: string): Promise<SQL | undefined>;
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
    matching: (q) =>
      or(
        eq(accessLogs.address, q),
        everyWord(q, (pattern) =>
          or(
            like(folded(accessLogs.route), pattern),
            sql`${accessLogs.accountId} in (select id from accounts where person_id in (${peopleNamed(pattern)}))`,
          ),
        ),
      ),
    async indexed(db, q) {
      if (q.startsWith('/')) return sql`starts_with(${accessLogs.route}, ${q})`;
      return isIP(q)
        ? eq(accessLogs.address, q)
        : amongNamed(db, accessLogs.accountId, accounts, q);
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
    matching: (q) =>
      or(
        eq(auditEntries.address, q),
        everyWord(q, (pattern) => sql`${auditEntries.personId} in (${peopleNamed(pattern)})`),
      ),
    indexed: async (db, q) =>
      isIP(q) ? eq(auditEntries.address, q) : amongNamed(db, auditEntries.personId, people, q),
    async load(db, ids) {
      const rows = await db
        .select({ entry: auditEntries, who: people.name, accountId: accounts.id })
        .from(auditEntries)
        .leftJoin(people, eq(people.id, auditEntries.personId))
        .leftJoin(accounts, eq(accounts.personId, people.id))
        .where(inArray(auditEntries.id, ids));
      return rows.map(({ entry: { id, at, action, address }, who, accountId }) => ({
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
      const rows = await db.select().from(messages).where(inArray(messages.id, ids));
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
        everyWord(q, (pattern) => like(folded(serverErrors.detail), pattern)),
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

export function logListing(db: Db, type: LogType, filters: LogFilters): Listing<LogRow> {
  const log = LOGS[type];
  const { q, failed, sort } = filters;
  return {
    table: log.table,
    scope: log.scope,
    filter: and(
      withinLocalDays(log.at, filters),
      failed === undefined ? undefined : sql`(${log.failed}) = ${failed}`,
    ),
    search: q
      ? {
          anywhere: log.matching(q),
          indexed: async () => [log.indexed ? await log.indexed(db, q) : log.matching(q)],
        }
      : undefined,
    order: { key: log.at, descending: sort === '-date' },
    load: async (ids) =>
      (await log.load(db, ids)).map((row) => ({ ...NOTHING, ...row, at: row.at.toISOString() })),
  };
}
