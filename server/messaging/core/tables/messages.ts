import { sql, type SQL } from 'drizzle-orm';
import { index, pgTable, primaryKey, smallint, text, uuid } from 'drizzle-orm/pg-core';
import type { Language } from '#common/platform/languages.ts';
import { instant } from '#server/platform/db/columns.ts';

export type MessageStatus =
  | 'queued'
  /** Handed to the provider with no answer yet, or ever, or held by it. An SMS is not sent again. */
  | 'unconfirmed'
  | 'sent'
  /** It will not arrive. */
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
    /** Its addressee. It is withdrawn if they have died by the time that it is due. */
    accountId: uuid(),
    entryId: uuid(),
    /** SMS to guests and to accounts have separate budgets, so that a flood of one spares the other. */
    audience: text().$type<'guests' | 'accounts'>().notNull().default('guests'),
    /** Set if it holds a code or a link that signs in. Its text is erased once it has gone. */
    secretUntil: instant(),
    subject: text(),
    text: text().notNull(),
    html: text(),
    status: text().$type<MessageStatus>().notNull(),
    tries: smallint().notNull().default(0),
    /** How often its number was turned away while others were taken. */
    refusals: smallint().notNull().default(0),
    /** Once it has left the queue, this is when it did, or when it failed. */
    nextTryAt: instant().notNull(),
    /** When to look at it again: for its report, or in case the process that is sending it dies. */
    checkAt: instant(),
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
    index('messages_failed')
      .on(table.nextTryAt)
      .where(sql`${table.status} = 'failed'`),
    index('messages_to_check')
      .on(table.checkAt)
      .where(sql`${table.checkAt} is not null`),
  ],
);

export type Message = typeof messages.$inferSelect;

/** Set on a message that will not be tried again. */
export const WITHOUT_SECRET = {
  text: sql`case when ${messages.secretUntil} is null then ${messages.text} else '' end`,
  html: sql`case when ${messages.secretUntil} is null then ${messages.html} end`,
};

/** With the provider at this moment, and not answered yet. */
export const IS_BEING_SENT: SQL = sql`(${messages.status} = 'unconfirmed' and ${messages.checkAt} is not null and ${messages.providerId} is null)`;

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
