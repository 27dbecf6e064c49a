import { and, eq, gt } from 'drizzle-orm';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import { ticketAttachments, ticketMessages, tickets } from '../core/tables/support.ts';

interface SentMessage {
  id: string;
  authorId: string;
  message: string;
  to: { id: string } | { subject: string };
  close?: boolean;
  attachments: CleanFile[];
}

async function hasSameFiles(db: Db, { id, attachments }: SentMessage): Promise<boolean> {
  const stored = await db
    .select({ content: uploads.content })
    .from(ticketAttachments)
    .innerJoin(uploads, eq(uploads.id, ticketAttachments.uploadId))
    .where(eq(ticketAttachments.messageId, id));
  return (
    stored.length === attachments.length &&
    attachments.every((file) =>
      stored.some(({ content }) => Buffer.compare(file.content, content) === 0),
    )
  );
}

/** The ticket that holds this very message already, if one does. Its id with anything else is refused. */
export async function findRepeated(db: Db, sent: SentMessage): Promise<string | undefined> {
  const { id, authorId, message, to, close } = sent;
  const [found] = await db
    .select({ known: ticketMessages, ticket: tickets })
    .from(ticketMessages)
    .innerJoin(tickets, eq(tickets.id, ticketMessages.ticketId))
    .where(eq(ticketMessages.id, id));
  if (!found) return undefined;
  const { known, ticket } = found;
  const later = and(
    eq(ticketMessages.ticketId, ticket.id),
    gt(ticketMessages.position, known.position),
  );
  const leftOpen = ticket.status !== 'closed' && (await db.$count(ticketMessages, later)) === 0;
  const isSame =
    known.authorId === authorId &&
    known.message === message &&
    ('id' in to ? to.id === ticket.id : known.position === 0 && to.subject === ticket.subject) &&
    !(close && leftOpen) &&
    (await hasSameFiles(db, sent));
  if (!isSame) throw new ApiError('id_conflict');
  return ticket.id;
}
