import { and, asc, desc, eq, type SQL } from 'drizzle-orm';
import type { Ticket, WholeTicket } from '#common/console/api/support.ts';
import type { Download, Page, PageQuery } from '#common/platform/api/fields.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { offsetOf } from '#server/platform/lists/listing.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import { getUpload } from '#server/platform/uploads/upload-store.ts';
import { ticketAttachments, ticketMessages, tickets } from '../core/tables/support.ts';

/** Which tickets a caller can see. Any other is not found. */
export type Scope = SQL | undefined;

export async function listTickets(db: Db, scope: Scope, query: PageQuery): Promise<Page<Ticket>> {
  const rows = await db
    .select({ ticket: tickets, name: people.name })
    .from(tickets)
    .innerJoin(accounts, eq(accounts.id, tickets.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(scope)
    .orderBy(desc(tickets.updatedAt), desc(tickets.id))
    .limit(query.limit)
    .offset(offsetOf(query));
  const data = rows.map(({ ticket: { id, subject, status, updatedAt }, name }) => ({
    _id: id,
    subject,
    status,
    opened_by: name ?? '',
    updated_at: updatedAt.toISOString(),
  }));
  return { ...query, data, total: await db.$count(tickets, scope) };
}

export async function getTicket(db: Db, scope: Scope, id: string): Promise<WholeTicket> {
  const [ticket] = (await listTickets(db, and(scope, eq(tickets.id, id)), { page: 1, limit: 1 }))
    .data;
  if (!ticket) throw new ApiError('not_found');
  const ofTicket = eq(ticketMessages.ticketId, id);
  const messages = await db
    .select()
    .from(ticketMessages)
    .where(ofTicket)
    .orderBy(asc(ticketMessages.position));
  const files = await db
    .select({
      messageId: ticketMessages.id,
      file: { _id: uploads.id, name: uploads.name, type: uploads.type, bytes: uploads.byteCount },
    })
    .from(ticketAttachments)
    .innerJoin(ticketMessages, eq(ticketMessages.id, ticketAttachments.messageId))
    .innerJoin(uploads, eq(uploads.id, ticketAttachments.uploadId))
    .where(ofTicket)
    .orderBy(asc(uploads.name));
  return {
    ...ticket,
    messages: messages.map((each) => ({
      _id: each.id,
      from_support: each.fromSupport,
      message: each.message,
      attachments: files.filter(({ messageId }) => messageId === each.id).map(({ file }) => file),
      created_at: each.createdAt.toISOString(),
    })),
  };
}

export async function getAttachment(
  db: Db,
  scope: Scope,
  ids: { id: string; attachment_id: string },
): Promise<Download> {
  const { messages } = await getTicket(db, scope, ids.id);
  const attached = messages.some(({ attachments }) =>
    attachments.some(({ _id }) => _id === ids.attachment_id),
  );
  if (!attached) throw new ApiError('not_found');
  return getUpload(db, 'attachment', ids.attachment_id);
}
