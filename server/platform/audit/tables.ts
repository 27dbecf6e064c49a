import { sql, type SQL } from 'drizzle-orm';
import { boolean, index, jsonb, pgTable, text, uuid, type PgColumn } from 'drizzle-orm/pg-core';
import { instant } from '../db/columns.ts';
import { foldedText, searchVector } from '../db/text-search.ts';

/** The name that an entry's subject had, if it records one. */
export function nameInEntry({ before, after }: Record<'before' | 'after', PgColumn>): SQL {
  return sql`(coalesce(${after}, ${before})->>'name')`;
}

export const SIGN_INS = ['account.signed_in', 'account.signed_out', 'account.sign_in_refused'];

/** The few entries that someone made other than by giving or signing in. */
export function isDeed({ action, personId }: Record<'action' | 'personId', PgColumn>): SQL {
  return sql`(${personId} is not null and ${action} not in (${sql.raw(SIGN_INS.map((each) => `'${each}'`).join(', '))}))`;
}

export function isExport({ action }: Record<'action', PgColumn>): SQL {
  return sql`${action} like '%exported'`;
}

/** Append-only, by trigger, except that an address can be erased. It names people by id, so a closed account has no name here. */
export const auditEntries = pgTable(
  'audit_entries',
  {
    id: uuid().primaryKey(),
    at: instant().notNull(),
    /** Null when the system acted by itself. A giver's is not recorded, and never shown. */
    personId: uuid(),
    address: text(),
    byGiver: boolean().notNull().default(false),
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
      .using('gin', searchVector(foldedText(nameInEntry(table))))
      .where(sql`${nameInEntry(table)} is not null`),
    index('audit_entries_by_address')
      .on(table.address, table.at)
      .where(sql`split_part(${table.action}, '.', 1) = 'account'`),
    index('audit_entries_deeds').on(table.at, table.id).where(isDeed(table)),
    index('audit_entries_exports').on(table.at, table.id).where(isExport(table)),
    index('audit_entries_subject').on(sql`split_part(${table.action}, '.', 1)`, table.at),
  ],
);
