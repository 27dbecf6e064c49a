import { index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { ImportCounts, ImportPreview, ImportSummary } from '#common/api/imports.ts';
import type { DateOrder, ImportColumnKey, ImportKindName } from '#common/imports.ts';
import type { Language } from '#common/languages.ts';
import { bytes, instant } from '../../db/columns.ts';
import { churches } from '../churches/tables.ts';

/** What its uploader chose, in place of what the file suggests. */
export interface Choices {
  columns?: Partial<Record<ImportColumnKey, number | null>>;
  date_order?: DateOrder;
}

export const imports = pgTable(
  'imports',
  {
    id: uuid().primaryKey(),
    kind: text().$type<ImportKindName>().notNull(),
    /** Whose roll it is. Null for the console's. */
    churchId: uuid().references(() => churches.id, { onDelete: 'cascade' }),
    name: text().notNull(),
    status: text().$type<ImportSummary['status']>().notNull(),
    /** The file and its preview name people, so both are erased once it is imported. */
    content: bytes(),
    preview: jsonb().$type<ImportPreview>(),
    choices: jsonb().$type<Choices>().notNull(),
    rowCount: integer().notNull(),
    checkedCount: integer().notNull().default(0),
    counts: jsonb().$type<ImportCounts>().notNull(),
    /** The account in whose name, and with whose rights, it runs. */
    accountId: uuid().notNull(),
    address: text().notNull(),
    language: text().$type<Language>().notNull(),
    /** Until then a process is importing it. */
    heldUntil: instant(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.status)],
);
export type ImportRow = typeof imports.$inferSelect;
