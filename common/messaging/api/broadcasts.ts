import { z } from 'zod';
import { CHURCH_LEVELS } from '#common/churches/church-levels.ts';
import { CHURCH_GATES } from '#common/identity/access/gates.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  exportFields,
  file,
  flag,
  id,
  pageOf,
  text,
} from '#common/platform/api/fields.ts';
import { AUDIENCES, BROADCAST_STATUSES, HOLDS, RECIPIENT_STATUSES } from '../outreach.ts';
import { MAX_BULK_LENGTH } from '../sms.ts';

const level = z.enum(CHURCH_LEVELS);
const recipientStatus = z.enum(RECIPIENT_STATUSES);

const audience = z.object({
  audience: z.enum(AUDIENCES).describe('It takes `church_id`, `level` or `group_id`'),
  church_id: id.optional().describe('With all that lies under it'),
  level: level.optional(),
  group_id: id.optional(),
  staff_only: flag.default(false).describe('For a church or a level: only those who hold a role'),
});
export type Audience = z.output<typeof audience>;

const size = z.object({
  encoding: z.enum(['gsm7', 'ucs2']),
  pages: z.int().describe('Of each SMS, with its opt-out link'),
});

const reach = z.object({
  recipients: z.int().describe('Numbers, each counted once'),
  opted_out: z.int().describe('Numbers that are left out'),
  without_number: z.int().describe('People who cannot be reached'),
});
export type Reach = z.output<typeof reach>;

export const broadcast = z.object({
  _id: id,
  message: z.string(),
  ...size.shape,
  audience: z.enum([...AUDIENCES, 'event']),
  audience_name: z.string().describe('As it was named when this was sent'),
  level: level.nullable(),
  staff_only: z.boolean(),
  status: z.enum(BROADCAST_STATUSES),
  held_by: z.enum(HOLDS).nullable().describe('Why it is waiting'),
  last_problem: z.string().nullable().describe("In the provider's words"),
  recipients: reach.shape.recipients,
  without_number: reach.shape.without_number,
  counts: z.record(recipientStatus, z.int()),
  sent_by: z.string().nullable(),
  created_at: z.iso.datetime(),
});
export type Broadcast = z.output<typeof broadcast>;

const recipient = z.object({
  _id: id,
  name: z.string().nullable(),
  attendee: z.boolean().describe("An event's attendee, whom only its organisers see by name"),
  phone: z.string().nullable().describe('Masked but for its last four digits'),
  status: recipientStatus,
  problem: z.string().nullable().describe('Why it has not gone or arrived, in English'),
  sent_at: z.iso.datetime().nullable(),
});
export type Recipient = z.output<typeof recipient>;

const broadcastFilters = z.object({
  q: text(100).optional(),
  status: z.enum(BROADCAST_STATUSES).optional(),
  sort: z.enum(['created_at', '-created_at']).default('-created_at'),
});
export type BroadcastFilters = z.output<typeof broadcastFilters>;

const recipientFilters = z.object({
  q: text(100).optional().describe('Words of a name, or part of a number'),
  status: recipientStatus.optional(),
});
export type RecipientFilters = z.output<typeof recipientFilters>;

export const smsPreview = reach.extend({
  footer: z.string().describe('What is added to the message, with a sample of the link'),
  credit: z.int().nullable().describe('Pages that the provider has left, beyond the reserve'),
});
export type SmsPreview = z.output<typeof smsPreview>;

const tag = 'Bulk SMS';
const reading = { tag, method: 'GET', access: { grant: 'Message:CanView' } } as const;
const sending = { tag, method: 'POST', access: { grant: 'Message:CanCreate' } } as const;
const one = { params: z.object({ id }), errors: ['not_found'] } as const;

export const previewBroadcast = defineCall({
  ...sending,
  method: 'GET',
  path: 'admin/bulk-sms/preview',
  summary: 'How many numbers a message would reach, and in how many pages',
  query: audience.extend({ message: text(MAX_BULK_LENGTH).optional() }),
  response: smsPreview.extend(size.shape),
  errors: ['not_found', 'church_not_found', 'sms_not_set_up'],
});

export const sendBroadcast = defineCall({
  ...sending,
  path: 'admin/bulk-sms',
  summary: 'Send one SMS to each number of a church, a level or a group',
  description: 'The same request again gives the message as it now stands, and sends nothing more.',
  body: audience.extend({
    broadcast_id: id.describe('Made by the caller, so that a resend goes out once'),
    message: text(MAX_BULK_LENGTH).min(1, 'Is needed'),
  }),
  response: broadcast,
  errors: [
    'not_found',
    'church_not_found',
    'sms_not_set_up',
    'sms_too_long',
    'no_recipients',
    'broadcast_conflict',
  ],
});

export const listBroadcasts = defineCall({
  ...reading,
  access: { grant: 'Message:CanView', narrowed: true },
  path: 'admin/bulk-sms',
  summary: 'Bulk messages, with their progress',
  query: cursorQuery.extend(broadcastFilters.shape),
  response: pageOf(broadcast),
});

export const getBroadcast = defineCall({
  ...reading,
  ...one,
  path: 'admin/bulk-sms/:id',
  summary: 'One bulk message',
  response: broadcast,
});

export const cancelBroadcast = defineCall({
  ...sending,
  ...one,
  path: 'admin/bulk-sms/:id/cancel',
  summary: 'Stop a message to all whom it has not yet gone to',
  response: broadcast,
  errors: ['not_found', 'broadcast_finished'],
});

export const listRecipients = defineCall({
  ...reading,
  ...one,
  path: 'admin/bulk-sms/:id/recipients',
  summary: 'What became of the message to each number',
  query: cursorQuery.extend(recipientFilters.shape),
  response: pageOf(recipient),
});

export const exportRecipients = defineCall({
  ...reading,
  ...one,
  path: 'admin/bulk-sms/:id/recipients/export/all',
  summary: 'The delivery results as CSV or Excel',
  query: recipientFilters.extend(exportFields),
  response: file,
});

const choice = z.object({ opted_out: z.boolean() });
const standing = choice.extend({ phone: z.string().nullable().describe('Masked') });
export type OptOut = z.output<typeof standing>;

const byLink = {
  tag,
  access: 'anyone',
  path: 'sms-opt-out/:token',
  params: z.object({ token: text(40).min(1) }),
  response: standing,
  errors: ['not_found'],
} as const;

export const getOptOutByLink = defineCall({
  ...byLink,
  method: 'GET',
  summary: 'Whether the number that a link was sent to has opted out of bulk SMS',
});

export const setOptOutByLink = defineCall({
  ...byLink,
  method: 'PUT',
  summary: 'Opt that number out, or in again',
  body: choice,
});

const own = {
  tag,
  access: 'signed_in',
  passes: CHURCH_GATES,
  path: 'auth/notifications/sms-opt-out',
  response: standing,
} as const;

export const getOwnOptOut = defineCall({
  ...own,
  method: 'GET',
  summary: "Whether one's own number has opted out of bulk SMS",
});

export const setOwnOptOut = defineCall({
  ...own,
  method: 'PUT',
  summary: "Opt one's own number out, or in again",
  body: choice,
  errors: ['contact_not_confirmed'],
});
