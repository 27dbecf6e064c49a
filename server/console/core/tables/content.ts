import { boolean, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { ContentTexts } from '#common/console/api/content.ts';
import type { ContentKind } from '#common/messaging/outreach.ts';
import { instant } from '#server/platform/db/columns.ts';
import { uploads } from '#server/platform/uploads/tables.ts';

/** News, stories, questions and testimonials: each a title and a body, in one language or more. */
export const contentItems = pgTable(
  'content_items',
  {
    id: uuid().primaryKey(),
    kind: text().$type<ContentKind>().notNull(),
    texts: jsonb().$type<ContentTexts>().notNull(),
    pictureId: uuid().references(() => uploads.id, { onDelete: 'set null' }),
    /** The lowest comes first. */
    position: integer().notNull(),
    published: boolean().notNull(),
    publishedAt: instant(),
    updatedAt: instant().notNull(),
  },
  (table) => [index().on(table.kind, table.position), index().on(table.pictureId)],
);
export type ContentRow = typeof contentItems.$inferSelect;
