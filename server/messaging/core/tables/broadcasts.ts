import { sql } from 'drizzle-orm';
import {
  index,
  integer,
  jsonb,
  pgTable,
  smallint,
  text,
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Audience, Broadcast } from '#common/messaging/api/broadcasts.ts';
import type { RecipientStatus } from '#common/messaging/outreach.ts';
import { people } from '#server/members/core/tables/people.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';

/** Bulk SMS. They are kept apart from `messages`, so that none ever stands before a code or a receipt. */
export const broadcasts = pgTable(
  'broadcasts',
  {
    id: uuid().primaryKey(),
    message: text().notNull(),
    encoding: text().$type<Broadcast['encoding']>().notNull(),
    pages: smallint().notNull(),
    audience: jsonb().$type<Omit<Audience, 'audience'> & Pick<Broadcast, 'audience'>>().notNull(),
    audienceName: text().notNull(),
    status: text().$type<Broadcast['status']>().notNull(),
    /** Recipients by status. It changes with them, under this row's lock. */
    counts: jsonb().$type<Broadcast['counts']>().notNull(),
    recipients: integer().notNull(),
    withoutNumber: integer().notNull(),
    heldBy: text().$type<NonNullable<Broadcast['held_by']>>(),
    lastProblem: text(),
    /** How many times in a row it has been held. */
    holds: integer().notNull().default(0),
    /** How many numbers have been turned away since the provider last took one. */
    refusedInARow: integer().notNull().default(0),
    nextTryAt: instant().notNull(),
    sentBy: requiredRef(() => people.id),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.createdAt),
    index('broadcasts_due')
      .on(table.nextTryAt)
      .where(sql`${table.status} = 'sending'`),
  ],
);
export type BroadcastRow = typeof broadcasts.$inferSelect;

/** One row to a number. Closing an account empties its rows, which stay for the counts. */
export const broadcastRecipients = pgTable(
  'broadcast_recipients',
  {
    id: uuid().primaryKey(),
    broadcastId: requiredRef(() => broadcasts.id),
    personId: uuid().references(() => people.id, { onDelete: 'set null' }),
    /** Everyone in the audience who has this number, if several do. Null stands for an attendee. */
    sharedBy: uuid().array().$type<(string | null)[]>(),
    phone: text(),
    status: text().$type<RecipientStatus>().notNull(),
    /** In its opt-out link. */
    token: text(),
    providerId: text(),
    /** What the provider said against it. */
    problem: text(),
    /** How often it was turned away, and when it may be tried again. */
    refusals: smallint().notNull().default(0),
    retryAt: instant(),
    sentAt: instant(),
    /** When to ask the provider next whether it arrived. */
    checkAt: instant(),
  },
  (table) => [
    unique('broadcast_recipients_once').on(table.phone, table.broadcastId),
    index().on(table.broadcastId, table.id),
    index().on(table.broadcastId, table.status, table.id),
    index().on(table.personId),
    uniqueIndex('broadcast_recipients_token')
      .on(table.token)
      .where(sql`${table.token} is not null`),
    index('broadcast_recipients_to_check')
      .on(table.checkAt)
      .where(sql`${table.checkAt} is not null`),
  ],
);
export type RecipientRow = typeof broadcastRecipients.$inferSelect;

/** Numbers that get no bulk SMS. The person is kept too, so that the choice follows them to a new number. */
export const smsOptOuts = pgTable(
  'sms_opt_outs',
  {
    phone: text().primaryKey(),
    personId: uuid().references(() => people.id, { onDelete: 'set null' }),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.personId)],
);
