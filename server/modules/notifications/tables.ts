import { boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { NotificationKind } from '#common/api/profile.ts';
import { instant } from '../../db/columns.ts';
import { accounts } from '../accounts/tables.ts';

/** Kept as a kind and its values, so that each is shown in whatever language the app is in. */
export const notifications = pgTable(
  'notifications',
  {
    id: uuid().primaryKey(),
    accountId: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: 'cascade' }),
    kind: text().$type<NotificationKind>().notNull(),
    values: jsonb().$type<Record<string, string>>().notNull(),
    link: text(),
    read: boolean().notNull().default(false),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.accountId, table.createdAt)],
);
