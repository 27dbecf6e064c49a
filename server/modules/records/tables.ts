import { index, integer, jsonb, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../../db/columns.ts';

/** What the server logged as an error. The same one is counted, and not repeated, within an hour. */
export const serverErrors = pgTable(
  'server_errors',
  {
    id: uuid().primaryKey(),
    hour: instant().notNull(),
    source: text().$type<'job' | 'request'>().notNull(),
    detail: text().notNull(),
    times: integer().notNull(),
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
    at: instant().notNull(),
    ruleCount: integer().notNull(),
    broken: jsonb().$type<{ rule: string; count: number }[]>().notNull(),
  },
  (table) => [index().on(table.at)],
);
