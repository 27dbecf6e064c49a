import { and, eq, gt } from 'drizzle-orm';
import type { NewMessage, WholeTicket } from '#common/console/api/support.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { remind } from '#server/identity/core/notify.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff, recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { cleanUpload, type CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import { storeUpload } from '#server/platform/uploads/upload-store.ts';
import { ticketAttachments, ticketMessages, tickets } from '../core/tables/support.ts';
import { editableOf } from './read-inbox.ts';
import { getTicket } from './read-tickets.ts';

const MESSAGES_PER_HOUR = 20;

interface Post extends NewMessage {
  /** A ticket to add to, or the subject of a new one. */
  to: { id: string } | { subject: string };
  fromSupport?: boolean;
  close?: boolean;
}

type TicketRow = typeof tickets.$inferSelect;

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
async function findDuplicateMessage(db: Db, sent: SentMessage): Promise<string | undefined> {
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

async function announceTicket(tx: LocalContext, { accountId }: TicketRow): Promise<void> {
  await publishChange(tx, 'support', accountId);
  await publishChange(tx, 'church', 'admins');
}

/** A new ticket takes its first message's id, so that a device that had no reply can still add to it. */
async function ticketFor(
  tx: LocalContext,
  { to, fromSupport, message_id }: Post,
  accountId: string,
): Promise<TicketRow> {
  const now = tx.clock.now();
  const [ticket] =
    'id' in to
      ? await tx.db.select().from(tickets).where(eq(tickets.id, to.id)).for('no key update')
      : await tx.db
          .insert(tickets)
          .values({
            id: message_id ?? tx.ids.uuid(),
            accountId,
            subject: to.subject,
            status: 'open',
            createdAt: now,
            updatedAt: now,
          })
          .onConflictDoNothing()
          .returning();
  if (!ticket && 'subject' in to) throw new ApiError('id_conflict');
  if (!ticket || (!fromSupport && ticket.accountId !== accountId)) throw new ApiError('not_found');
  return ticket;
}

/** Adds a message, to a new ticket or an old one. The same message sent again is stored once. */
export async function postMessage(
  ctx: LocalContext,
  post: Post,
  files: UploadedFile[],
  caller: SignedInCaller,
): Promise<WholeTicket> {
  const { user, personId } = caller.principal;
  const { message_id: id = ctx.ids.uuid(), message, fromSupport = false } = post;
  if (!fromSupport)
    await throttle(ctx, { key: `tickets:${user._id}`, cap: MESSAGES_PER_HOUR, windowMs: HOUR_MS });
  const attachments = await Promise.all(files.map((file) => cleanUpload(file, 'attachment')));

  const ticketId = await inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, `ticket-message:${id}`);
    const repeated = await findDuplicateMessage(tx.db, {
      ...post,
      id,
      authorId: user._id,
      attachments,
    });
    if (repeated !== undefined) return repeated;
    const now = tx.clock.now();
    const ticket = await ticketFor(tx, post, user._id);
    const position = await tx.db.$count(ticketMessages, eq(ticketMessages.ticketId, ticket.id));
    await tx.db.insert(ticketMessages).values({
      id,
      ticketId: ticket.id,
      position,
      authorId: user._id,
      fromSupport,
      message,
      createdAt: now,
    });
    for (const file of attachments) {
      await tx.db
        .insert(ticketAttachments)
        .values({ messageId: id, uploadId: await storeUpload(tx, file) });
    }
    const unclosed = fromSupport ? 'answered' : 'open';
    const status = post.close ? 'closed' : unclosed;
    await tx.db.update(tickets).set({ status, updatedAt: now }).where(eq(tickets.id, ticket.id));
    await recordAudit(tx, {
      action: position === 0 ? 'ticket.opened' : 'ticket.replied',
      subjectId: ticket.id,
      personId,
      address: caller.address,
      before: position === 0 ? null : { status: ticket.status },
      after: { status, attachments: attachments.length },
    });
    if (fromSupport) {
      await remind(tx, ticket.accountId, 'ticket_reply', {
        values: { subject: ticket.subject },
        link: `/support/${ticket.id}`,
      });
    }
    await announceTicket(tx, ticket);
    return ticket.id;
  });
  return getTicket(ctx.db, undefined, ticketId);
}

export function setTicketStatus(
  ctx: LocalContext,
  id: string,
  { status, version }: { status: TicketRow['status']; version: string },
  caller: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const ticket = await findRow(tx.db, tickets, tickets.id, id, 'no key update');
    if (!ticket) throw new ApiError('not_found');
    if (ticket.status === status) return;
    const messageCount = await tx.db.$count(ticketMessages, eq(ticketMessages.ticketId, id));
    assertVersion(version, editableOf(ticket, messageCount));
    await tx.db
      .update(tickets)
      .set({ status, updatedAt: tx.clock.now() })
      .where(eq(tickets.id, id));
    await auditStaff(tx, caller, {
      action: 'ticket.status_changed',
      subjectId: id,
      before: { status: ticket.status },
      after: { status },
    });
    await announceTicket(tx, ticket);
  });
}
