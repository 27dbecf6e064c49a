import { sql } from 'drizzle-orm';
import { boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { NotificationKind } from '#common/identity/api/profile.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import type { PushTarget } from '#server/providers/senders.ts';
import { accounts, sessions } from './accounts.ts';

/** Kept as a kind and its values, so that each is shown in whatever language the app is in. */
export const notifications = pgTable(
  'notifications',
  {
    id: uuid().primaryKey(),
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    /** For one about a recurring offering, the member whom that is credited to. */
    entryId: uuid(),
    kind: text().$type<NotificationKind>().notNull(),
    values: jsonb().$type<Record<string, string>>().notNull(),
    link: text(),
    read: boolean().notNull().default(false),
    /** Set while it is still to be pushed. */
    pushAt: instant(),
    /** It goes by SMS or mail if no device takes it. */
    mustReach: boolean().notNull().default(false),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.accountId, table.createdAt),
    index().on(table.createdAt),
    index('notifications_to_push')
      .on(table.pushAt)
      .where(sql`${table.pushAt} is not null`),
  ],
);
export type NotificationRow = typeof notifications.$inferSelect;

/** A device's subscription ends with its session, so a shared phone hears nothing of who has left. */
export const pushSubscriptions = pgTable('push_subscriptions', {
  sessionId: uuid()
    .primaryKey()
    .references(() => sessions.id, { onDelete: 'cascade' }),
  endpoint: text().notNull().unique(),
  keys: jsonb().$type<PushTarget['keys']>().notNull(),
});
