import { z } from 'zod';
import { CHURCH_GATES } from '#common/identity/access/gates.ts';
import { USER_TYPES } from '#common/identity/access/permissions.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  file,
  flag,
  id,
  language,
  line,
  pageOf,
  pageQuery,
  text,
  version,
} from '#common/platform/api/fields.ts';
import {
  MAX_ATTACHMENTS,
  MAX_MESSAGE_LENGTH,
  MAX_SUBJECT_LENGTH,
  TICKET_STATUSES,
} from '../support.ts';

const status = z.enum(TICKET_STATUSES);

const ticket = z.object({
  _id: id,
  subject: z.string(),
  status,
  opened_by: z.string(),
  updated_at: z.iso.datetime(),
});
export type Ticket = z.output<typeof ticket>;

const wholeTicket = ticket.extend({
  messages: z.array(
    z.object({
      _id: id,
      from_support: z.boolean(),
      message: z.string(),
      attachments: z.array(
        z.object({ _id: id, name: z.string(), type: z.string(), bytes: z.int() }),
      ),
      created_at: z.iso.datetime(),
    }),
  ),
});
export type WholeTicket = z.output<typeof wholeTicket>;

const message = z.object({
  message_id: id
    .optional()
    .describe(
      'Made on the device, so that a resend is stored once. A new ticket takes it as its own id',
    ),
  message: text(MAX_MESSAGE_LENGTH).min(1, 'Is needed'),
});
export type NewMessage = z.output<typeof message>;

const own = { access: 'signed_in', passes: CHURCH_GATES, tag: 'Support' } as const;
const files = { field: 'attachments', most: MAX_ATTACHMENTS };

export const listTickets = defineCall({
  ...own,
  method: 'GET',
  path: 'auth/support-tickets',
  summary: "One's own tickets, the latest to change first",
  query: pageQuery,
  response: pageOf(ticket),
});

export const openTicket = defineCall({
  ...own,
  method: 'POST',
  path: 'auth/support-tickets',
  summary: 'Open a ticket, with pictures or PDFs',
  files,
  body: message.extend({ subject: line(MAX_SUBJECT_LENGTH) }),
  response: wholeTicket,
  errors: ['id_conflict', 'too_many_tries'],
});

export const getTicket = defineCall({
  ...own,
  method: 'GET',
  path: 'auth/support-tickets/:id',
  summary: 'A ticket with its messages',
  params: z.object({ id }),
  response: wholeTicket,
  errors: ['not_found'],
});

export const replyToTicket = defineCall({
  ...own,
  method: 'POST',
  path: 'auth/support-tickets/:id/messages',
  summary: 'Add a message, which opens the ticket again unless `close` is set',
  files,
  params: z.object({ id }),
  body: message.extend({ close: flag.default(false) }),
  response: wholeTicket,
  errors: ['not_found', 'id_conflict', 'too_many_tries'],
});

export const getAttachment = defineCall({
  ...own,
  method: 'GET',
  path: 'auth/support-tickets/:id/attachments/:attachment_id',
  summary: 'Download an attachment',
  params: z.object({ id, attachment_id: id }),
  response: file,
  errors: ['not_found'],
});

const viewing = { passes: [], access: { grant: 'SupportTicket:CanView' } } as const;

const inboxTicket = ticket.extend({
  asker: z.object({
    _id: id,
    kind: z.enum(USER_TYPES),
    church_name: z.string().nullable(),
    email: z.string().nullable(),
    phone: z.string().nullable().describe('Masked but for its last four digits'),
    language,
  }),
  message_count: z.int(),
  created_at: z.iso.datetime(),
  version,
});
export type InboxTicket = z.output<typeof inboxTicket>;

const inboxMessages = z.array(wholeTicket.shape.messages.element.extend({ author: z.string() }));
const wholeInboxTicket = inboxTicket.extend({ messages: inboxMessages });
export type WholeInboxTicket = z.output<typeof wholeInboxTicket>;

const inboxFilters = z.object({
  q: text(100).optional().describe("Words of the subject, of a message or of the asker's name"),
  status: status.optional(),
  sort: z
    .enum(['updated_at', '-updated_at', 'created_at', '-created_at', 'subject', '-subject'])
    .default('-updated_at'),
});
export type InboxFilters = z.output<typeof inboxFilters>;

export const listAllTickets = defineCall({
  ...listTickets,
  ...viewing,
  access: { grant: 'SupportTicket:CanView', narrowed: true },
  path: 'admin/support-tickets',
  summary: 'Every ticket that the caller may see',
  query: cursorQuery.extend(inboxFilters.shape),
  response: pageOf(inboxTicket),
});
export const getAnyTicket = defineCall({
  ...getTicket,
  ...viewing,
  path: 'admin/support-tickets/:id',
  response: wholeInboxTicket,
});
export const getAnyAttachment = defineCall({
  ...getAttachment,
  ...viewing,
  path: 'admin/support-tickets/:id/attachments/:attachment_id',
});
export const answerTicket = defineCall({
  ...replyToTicket,
  passes: [],
  access: { grant: 'SupportTicket:CanUpdate' },
  path: 'admin/support-tickets/:id/messages',
  summary: 'Answer a ticket, and tell whoever opened it',
});
export const setTicketStatus = defineCall({
  ...getAnyTicket,
  method: 'PUT',
  access: { grant: 'SupportTicket:CanUpdate' },
  summary: 'Close a ticket or open it again, with no message',
  body: z.object({ status: z.enum(['open', 'closed']), version }),
  errors: ['not_found', 'stale_edit'],
});
export const listSupportMessages = defineCall({
  ...listAllTickets,
  path: 'admin/support-message',
  summary: "A ticket's messages, the oldest first",
  query: z.object({ ticket_id: id }),
  response: pageOf(inboxMessages.element),
  errors: ['not_found'],
});
export const sendSupportMessage = defineCall({
  ...answerTicket,
  access: { grant: 'SupportTicket:CanUpdate', narrowed: true },
  path: 'admin/support-message',
  summary: 'Answer the ticket that `ticket_id` names',
  params: undefined,
  body: answerTicket.body.extend({ ticket_id: id }),
});
