import { index, pgTable, text } from 'drizzle-orm/pg-core';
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
