import { sql, type SQL } from 'drizzle-orm';
import { index, jsonb, pgTable, text, uuid, type PgColumn } from 'drizzle-orm/pg-core';
import { instant } from '../../db/columns.ts';
import { folded, wordsOf } from '../../db/words.ts';

/** The name that an entry's subject had, if it records one. */
export function nameInEntry({ before, after }: Record<'before' | 'after', PgColumn>): SQL {
  return sql`(coalesce(${after}, ${before})->>'name')`;
}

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
    index()
      .on(table.personId)
      .where(sql`${table.personId} is not null`),
    index().on(table.at, table.id),
    index().on(table.churchId, table.at),
    index('audit_entries_by_name')
      .using('gin', wordsOf(folded(nameInEntry(table))))
      .where(sql`${nameInEntry(table)} is not null`),
    index('audit_entries_by_address')
      .on(table.address, table.at)
      .where(sql`split_part(${table.action}, '.', 1) = 'account'`),
    index('audit_entries_subject').on(sql`split_part(${table.action}, '.', 1)`, table.at),
  ],
);
