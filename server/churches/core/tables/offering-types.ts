import { boolean, index, integer, jsonb, pgTable, primaryKey, uuid } from 'drizzle-orm/pg-core';
import type { Names } from '#common/platform/languages.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import { churches } from './churches.ts';

export const offeringTypes = pgTable('offering_types', {
  id: uuid().primaryKey(),
  names: jsonb().$type<Names>().notNull(),
  position: integer().notNull(),
  /** What is given to it shows on members' tithe cards. */
  isTithe: boolean().notNull().default(false),
  /** If false, only the churches in `church_offering_types` accept it. */
  everyChurch: boolean().notNull(),
  /** The church that added it for itself, and may change it. */
  ownerId: uuid().references(() => churches.id),
  archivedAt: instant(),
  createdAt: instant().notNull(),
});

export const churchOfferingTypes = pgTable(
  'church_offering_types',
  {
    churchId: requiredRef(() => churches.id),
    offeringTypeId: requiredRef(() => offeringTypes.id),
    /** Whatever lies under the church accepts it too. */
    andUnder: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.churchId, table.offeringTypeId] }),
    index().on(table.offeringTypeId),
  ],
);

export type StoredType = typeof offeringTypes.$inferSelect;

export type TypePlace = Pick<typeof churchOfferingTypes.$inferSelect, 'churchId' | 'andUnder'>;
