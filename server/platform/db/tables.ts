import { bigint, pgTable, text } from 'drizzle-orm/pg-core';

/** How often each lock of `takeTurn` has been taken. */
export const turns = pgTable('turns', {
  slot: text().primaryKey(),
  taken: bigint({ mode: 'number' }).notNull(),
});
