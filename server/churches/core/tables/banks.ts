import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '#server/platform/db/columns.ts';
import type { GatewayBank } from '#server/providers/gateway.ts';

/** The gateway's list for each currency, as last fetched. */
export const bankLists = pgTable('bank_lists', {
  currency: text().primaryKey(),
  banks: jsonb().$type<GatewayBank[]>().notNull(),
  fetchedAt: instant().notNull(),
});
