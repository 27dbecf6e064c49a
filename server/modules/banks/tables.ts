import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '../../db/columns.ts';
import type { GatewayBank } from '../../providers/gateway.ts';

/** The gateway's list for each currency, as last fetched. */
export const bankLists = pgTable('bank_lists', {
  currency: text().primaryKey(),
  banks: jsonb().$type<GatewayBank[]>().notNull(),
  fetchedAt: instant().notNull(),
});
