import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { instant } from '#server/platform/db/columns.ts';

/** Each reading of the gateway's records beside our books. At most one is running. */
export const reconciliations = pgTable(
  'reconciliations',
  {
    id: uuid().primaryKey(),
    /** Rows are, or may be, missing. What nobody is there for waits until it has ended. */
    recovering: boolean().notNull(),
    /** It reads what the gateway has from then on. */
    since: instant().notNull(),
    startedAt: instant().notNull(),
    endedAt: instant(),
    stage: text().$type<'transactions' | 'unlisted' | 'reversals'>().notNull(),
    /** The gateway's name for the next page of transactions. */
    cursor: text(),
    /** Raised by whoever takes it up or starts it afresh, so that an earlier worker's progress is void. */
    turn: integer().notNull().default(0),
    dueAt: instant().notNull(),
    /** How often in a row the gateway has not answered. */
    failures: integer().notNull().default(0),
    /** How many of the gateway's transactions it has read. */
    listed: integer().notNull().default(0),
    /** How many of those were missing from our rows, and how many of these had been paid. */
    missing: integer().notNull().default(0),
    recovered: integer().notNull().default(0),
  },
  (table) => [
    index().on(table.endedAt),
    uniqueIndex('reconciliations_one_running')
      .on(sql`(${table.endedAt} is null)`)
      .where(sql`${table.endedAt} is null`),
  ],
);

export type Reconciliation = typeof reconciliations.$inferSelect;
