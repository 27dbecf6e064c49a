import { sql } from 'drizzle-orm';
import {
  index,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { Sex } from '#common/events/kinds.ts';
import type { RollStatus } from '#common/roll.ts';
import { instant } from '../../db/columns.ts';
import { wordsOf } from '../../db/words.ts';
import { churches } from '../churches/tables.ts';

/**
 * Whoever a gift belongs to. Each guest's gift has a person of its own, because numbers are
 * shared and reissued, and so never show that two gifts came from one person.
 */
export const people = pgTable(
  'people',
  {
    id: uuid().primaryKey(),
    kind: text().$type<'guest' | 'member'>().notNull(),
    name: text(),
    /** The name, folded. A trigger keeps it. */
    searchName: text().notNull().default(''),
    phone: text(),
    email: text(),
    /** Who they turned out to be, who is never merged in turn. The ledger keeps the id that it was posted with. */
    mergedIntoId: uuid().references((): AnyPgColumn => people.id),
    createdAt: instant().notNull(),
  },
  (table) => [
    index('people_members')
      .on(table.createdAt, table.id)
      .where(sql`${table.kind} = 'member'`),
    index('people_members_by_name')
      .on(table.searchName, table.id)
      .where(sql`${table.kind} = 'member'`),
    index('people_words').using('gin', wordsOf(table.searchName)),
    index('people_members_by_phone')
      .on(table.phone)
      .where(sql`${table.kind} = 'member'`),
    index('people_members_by_email')
      .on(table.email)
      .where(sql`${table.kind} = 'member' and ${table.email} is not null`),
    index('people_merged')
      .on(table.mergedIntoId)
      .where(sql`${table.mergedIntoId} is not null`),
  ],
);

/** What a church has written down about a member. Another church's roll, or an account, may say otherwise. */
const writtenDown = {
  name: text().notNull(),
  /** In upper case, without spaces. */
  memberNumber: text(),
  phone: text(),
  email: text(),
  sex: text().$type<Sex>(),
  /** `YYYY-MM-DD`, or `--MM-DD` without a year. */
  bornOn: text(),
  household: text(),
};

export const rollEntries = pgTable(
  'roll_entries',
  {
    id: uuid().primaryKey(),
    churchId: uuid()
      .notNull()
      .references(() => churches.id),
    personId: uuid()
      .notNull()
      .references(() => people.id),
    ...writtenDown,
    /** The name and the household, folded. */
    searchName: text().notNull(),
    householdKey: text(),
    transferredToId: uuid().references(() => churches.id, { onDelete: 'set null' }),
    transferredAt: instant(),
    /** What the transfer ended, for taking it back. */
    beforeTransfer: jsonb().$type<{ status: RollStatus; groupIds: string[] }>(),
    /** One who has `transferred` keeps an entry at the church that they left, for its history. */
    status: text().$type<RollStatus>().notNull().default('active'),
    createdAt: instant().notNull(),
  },
  (table) => [
    unique('roll_entries_member_number_unique').on(table.churchId, table.memberNumber),
    unique('roll_entries_person_unique').on(table.personId, table.churchId),
    index().on(table.churchId, table.searchName, table.id),
    index().on(table.memberNumber),
    index('roll_entries_households')
      .on(table.churchId, table.householdKey)
      .where(sql`${table.householdKey} is not null`),
  ],
);
export type RollEntry = typeof rollEntries.$inferSelect;

/** Entries that were merged into another, as they were. Their numbers still lead to it. */
export const mergedEntries = pgTable(
  'merged_entries',
  {
    id: uuid().primaryKey(),
    entryId: uuid()
      .notNull()
      .references(() => rollEntries.id, { onDelete: 'cascade' }),
    churchId: uuid().notNull(),
    ...writtenDown,
    mergedAt: instant().notNull(),
  },
  (table) => [index().on(table.entryId), index().on(table.churchId, table.memberNumber)],
);
export type WrittenDown = Pick<RollEntry, keyof typeof writtenDown>;

/** A named group of people, such as a choir, for filters and messages. */
export const groups = pgTable(
  'groups',
  {
    id: uuid().primaryKey(),
    name: text().notNull(),
    description: text().notNull(),
    churchId: uuid().references(() => churches.id, { onDelete: 'set null' }),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.churchId), index().on(table.name)],
);

export const groupMembers = pgTable(
  'group_members',
  {
    groupId: uuid()
      .notNull()
      .references(() => groups.id, { onDelete: 'cascade' }),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: 'cascade' }),
    addedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.personId] }), index().on(table.personId)],
);
