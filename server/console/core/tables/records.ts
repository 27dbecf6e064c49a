import { sql } from 'drizzle-orm';
import {
  date,
  index,
  integer,
  jsonb,
  pgTable,
  smallint,
  text,
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { instant } from '#server/platform/db/columns.ts';

/** What the server logged as an error. The same one is counted, and not repeated, within an hour. */
export const serverErrors = pgTable(
  'server_errors',
  {
    id: uuid().primaryKey(),
    hour: instant().notNull(),
    source: text().$type<'job' | 'request'>().notNull(),
    detail: text().notNull(),
    times: integer().notNull(),
    /** The latest requests that met it, by the ids that their users were shown. */
    requestIds: text().array().notNull().default([]),
    /** When it last came. */
    at: instant().notNull(),
  },
  (table) => [
    unique('server_errors_once').on(table.hour, table.source, table.detail),
    index().on(table.at),
  ],
);

export const integrityRuns = pgTable(
  'ledger_checks',
  {
    id: uuid().primaryKey(),
    /** The day, in UTC, of a nightly check. Null for one that an admin asked for. */
    night: date().unique(),
    /** When it ended. Null while it is running. */
    at: instant(),
    /** The rules that are done. */
    checked: text().array().notNull().default([]),
    /** A rule whose query kept failing has no count. */
    broken: jsonb().$type<{ rule: string; count: number | null }[]>().notNull().default([]),
    /** How often the next rule's query has failed, and when it may be tried again. */
    failures: smallint().notNull().default(0),
    retryAt: instant(),
  },
  (table) => [
    index().on(table.at),
    uniqueIndex('ledger_checks_one_running')
      .on(sql`(${table.at} is null)`)
      .where(sql`${table.at} is null`),
  ],
);

export type IntegrityRun = typeof integrityRuns.$inferSelect;

const changeColumns = {
  /** A record's, or a church's. */
  id: uuid().notNull(),
  /** Set where a church has a new ledger entry on that posted day. */
  day: date(),
};

/** What has changed since the last check began. Triggers write it, in the transaction of each change. */
export const ledgerChanges = pgTable('ledger_changes', changeColumns);

/** What the running check has taken from `ledgerChanges`, with the records that depend on those. */
export const ledgerCheckScope = pgTable('ledger_check_scope', changeColumns, (table) => [
  unique('ledger_check_scope_key').on(table.id, table.day).nullsNotDistinct(),
]);
