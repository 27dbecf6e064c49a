import { date, index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Language } from '#common/platform/languages.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import { gifts } from './gifts.ts';

/** A link to a counted gift's receipt, which went to a contact that nobody has confirmed. */
export const receiptLinks = pgTable(
  'receipt_links',
  {
    tokenHash: text().primaryKey(),
    giftId: requiredRef(() => gifts.id, { onDelete: 'cascade' }),
    /** A digest of the token with that contact, which cannot be told from it. */
    recipientHash: text().notNull(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.giftId)],
);

/** A link to a member's own statement, which she had sent to her confirmed number. */
export const statementLinks = pgTable(
  'statement_links',
  {
    /** Made on the device. */
    id: uuid().primaryKey(),
    tokenHash: text().notNull().unique('statement_links_token_hash_unique'),
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    /** A digest of the token with that number, which cannot be told from it. */
    recipientHash: text().notNull(),
    fromDay: date().notNull(),
    toDay: date().notNull(),
    language: text().$type<Language>().notNull(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.accountId)],
);
