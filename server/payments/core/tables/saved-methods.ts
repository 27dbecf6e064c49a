import { jsonb, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { Network } from '#common/platform/phone.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import type { GatewayCard } from '#server/providers/gateway.ts';

/** A member's cards, as the gateway's tokens, and wallets. A removed one keeps only its name. */
export const savedMethods = pgTable(
  'saved_methods',
  {
    id: uuid().primaryKey(),
    accountId: requiredRef(() => accounts.id),
    /** The card's signature at the gateway, or the wallet's number. */
    identity: text(),
    card: jsonb().$type<GatewayCard>(),
    wallet: jsonb().$type<{ phone: string; network: Network }>(),
    /** A card's brand and last digits, for the payments that it made. */
    label: text(),
    savedAt: instant().notNull(),
    removedAt: instant(),
  },
  (table) => [unique('saved_methods_identity').on(table.accountId, table.identity)],
);
export type SavedMethodRow = typeof savedMethods.$inferSelect;
