import { sql } from 'drizzle-orm';
import {
  index,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { RollStatus } from '#common/roll.ts';
import { instant } from '../../db/columns.ts';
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
    phone: text(),
    email: text(),
    /** Set when a guest turns out to be this person. The ledger keeps the id that it was posted with. */
    mergedIntoId: uuid().references((): AnyPgColumn => people.id),
    createdAt: instant().notNull(),
  },
  (table) => [
    index('people_members')
      .on(table.createdAt, table.id)
      .where(sql`${table.kind} = 'member'`),
    index('people_merged')
      .on(table.mergedIntoId)
      .where(sql`${table.mergedIntoId} is not null`),
  ],
);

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
    /** In upper case, without spaces. */
    memberNumber: text(),
    /** One who has `transferred` keeps an entry at the church that they left, for its history. */
    status: text().$type<RollStatus>().notNull().default('active'),
    createdAt: instant().notNull(),
  },
  (table) => [
    unique('roll_entries_member_number_unique').on(table.churchId, table.memberNumber),
    index().on(table.personId),
  ],
);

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
