import { sql } from 'drizzle-orm';
import { index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../../db/columns.ts';

/** Append-only, by trigger. It names people by id, so closing an account leaves nothing here. */
export const auditEntries = pgTable(
  'audit_entries',
  {
    id: uuid().primaryKey(),
    at: instant().notNull(),
    /** Null when the system acted by itself. */
    personId: uuid(),
    address: text(),
    action: text().notNull(),
    subjectId: text().notNull(),
    churchId: uuid(),
    before: jsonb(),
    after: jsonb(),
  },
  (table) => [
    index().on(table.subjectId),
    index().on(table.personId),
    index().on(table.at, table.id),
    index().on(table.churchId, table.at),
    index('audit_entries_subject').on(sql`split_part(${table.action}, '.', 1)`, table.at),
  ],
);
