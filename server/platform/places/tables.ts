import { pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';

export const regions = pgTable(
  'regions',
  { id: uuid().primaryKey(), country: text().notNull(), name: text().notNull() },
  (table) => [unique().on(table.country, table.name)],
);
