import { sql } from 'drizzle-orm';
import { index, pgTable, primaryKey, smallint, text, uuid } from 'drizzle-orm/pg-core';
import type { Language } from '#common/languages.ts';
import { instant } from '../../db/columns.ts';

export type MessageStatus =
  | 'queued'
  /** Handed to the provider with no answer yet, or ever. It is not sent again. */
  | 'unconfirmed'
  | 'sent'
  | 'failed'
  | 'withdrawn';

/** Every SMS and mail, written in the transaction that makes it due. */
export const messages = pgTable(
  'messages',
  {
    id: uuid().primaryKey(),
    /** What it is for, such as `receipt:<gift id>`. There is one message to a purpose. */
    purpose: text().notNull().unique(),
    channel: text().$type<'sms' | 'mail'>().notNull(),
    recipient: text().notNull(),
    /** SMS to guests and to accounts have separate budgets, so that a flood of one spares the other. */
    audience: text().$type<'guests' | 'accounts'>().notNull().default('guests'),
    /** Set if it holds a code or a link that signs in. Its text is erased once it has gone. */
    secretUntil: instant(),
    subject: text(),
    text: text().notNull(),
    html: text(),
    status: text().$type<MessageStatus>().notNull(),
    tries: smallint().notNull().default(0),
    nextTryAt: instant().notNull(),
    providerId: text(),
    lastProblem: text(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.recipient),
    index().on(table.createdAt),
    index('messages_due')
      .on(table.nextTryAt)
      .where(sql`${table.status} = 'queued'`),
  ],
);

export type Message = typeof messages.$inferSelect;

/** Texts of mail and SMS that an admin has put in place of those that ship. */
export const editedWordings = pgTable(
  'edited_wordings',
  {
    language: text().$type<Language>().notNull(),
    /** Such as `messages.receipt_sms`. */
    key: text().notNull(),
    text: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.language, table.key] })],
);
