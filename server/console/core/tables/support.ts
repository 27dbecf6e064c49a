import { boolean, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Ticket } from '#common/console/api/support.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import { foldedText, searchVector } from '#server/platform/db/text-search.ts';
import { uploads } from '#server/platform/uploads/tables.ts';

export const tickets = pgTable(
  'tickets',
  {
    id: uuid().primaryKey(),
    accountId: requiredRef(() => accounts.id),
    subject: text().notNull(),
    status: text().$type<Ticket['status']>().notNull(),
    createdAt: instant().notNull(),
    updatedAt: instant().notNull(),
  },
  (table) => [
    index().on(table.accountId),
    index().on(table.updatedAt),
    index().on(table.createdAt),
    index().on(table.status, table.updatedAt),
    index('tickets_by_subject').using('gin', searchVector(foldedText(table.subject))),
  ],
);

export const ticketMessages = pgTable(
  'ticket_messages',
  {
    id: uuid().primaryKey(),
    ticketId: requiredRef(() => tickets.id, { onDelete: 'cascade' }),
    position: integer().notNull(),
    authorId: requiredRef(() => accounts.id),
    fromSupport: boolean().notNull(),
    message: text().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.ticketId, table.position),
    index('ticket_messages_words').using('gin', searchVector(foldedText(table.message))),
  ],
);

export const ticketAttachments = pgTable(
  'ticket_attachments',
  {
    uploadId: uuid()
      .primaryKey()
      .references(() => uploads.id, { onDelete: 'cascade' }),
    messageId: requiredRef(() => ticketMessages.id, { onDelete: 'cascade' }),
  },
  (table) => [index().on(table.messageId)],
);
