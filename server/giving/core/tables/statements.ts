import { sql } from 'drizzle-orm';
import {
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { StatementRun } from '#common/giving/api/statements.ts';
import type { StatementDelivery, StatementUnit } from '#common/members/roll.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { bytes, instant, money, requiredRef } from '#server/platform/db/columns.ts';

/** An order for a church's statements. A sweeper carries it out. */
export const statementRuns = pgTable(
  'statement_runs',
  {
    id: uuid().primaryKey(),
    churchId: requiredRef(() => churches.id, { onDelete: 'cascade' }),
    /** The church above through which its starter got there, which limits the gifts that it holds. */
    through: jsonb().$type<ChurchScope['through']>(),
    fromDay: date().notNull(),
    toDay: date().notNull(),
    unit: text().$type<StatementUnit>().notNull(),
    delivery: text().$type<StatementDelivery>().notNull(),
    /** A digest of all that was ordered, which may not change under its id. */
    terms: text(),
    itemised: boolean().notNull(),
    twoSided: boolean().notNull(),
    language: text().$type<Language>().notNull(),
    currency: text().$type<Currency>().notNull(),
    status: text().$type<StatementRun['status']>().notNull(),
    /** How far the file that is being drawn has come. */
    drawnCount: integer().notNull().default(0),
    accountId: uuid().notNull(),
    /** Until then a process is working on it. */
    heldUntil: instant().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.churchId, table.createdAt),
    uniqueIndex('statement_runs_one_running')
      .on(table.churchId)
      .where(sql`${table.status} = 'running'`),
  ],
);
export type RunRow = typeof statementRuns.$inferSelect;

export const statementItems = pgTable(
  'statement_items',
  {
    id: uuid().primaryKey(),
    runId: requiredRef(() => statementRuns.id, { onDelete: 'cascade' }),
    position: integer().notNull(),
    name: text().notNull(),
    /** One roll entry, or a household's. */
    entryIds: jsonb().$type<string[]>().notNull(),
    /** With neither of these, it is printed. */
    email: text(),
    phone: text(),
    language: text().$type<Language>(),
    /** A digest of what the link in its message holds. */
    tokenHash: text().unique('statement_items_token_hash_unique'),
    totalMinor: money().notNull(),
    done: boolean().notNull(),
  },
  (table) => [index().on(table.runId, table.position)],
);
export type StatementItem = typeof statementItems.$inferSelect;

export const statementFiles = pgTable(
  'statement_files',
  {
    runId: requiredRef(() => statementRuns.id, { onDelete: 'cascade' }),
    part: integer().notNull(),
    content: bytes().notNull(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.part] })],
);
