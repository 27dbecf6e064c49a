import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '../db/columns.ts';

/** How much of each budget is used in its current window, across all processes. */
export const budgets = pgTable('budgets', {
  key: text().primaryKey(),
  used: integer().notNull(),
  windowEndsAt: instant().notNull(),
});
