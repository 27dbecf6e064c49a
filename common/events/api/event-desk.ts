import { z } from 'zod';
import { broadcast, smsPreview } from '#common/messaging/api/broadcasts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  exportFields,
  file,
  flag,
  id,
  pageOf,
  text,
} from '#common/platform/api/fields.ts';
import { BOOKING_STATUSES, SEXES } from '../kinds.ts';
import { MAX_MESSAGE_LENGTH } from '../limits.ts';
import { bookingFacts, shownAttendee, someAttendees } from './bookings.ts';

const status = z.enum(BOOKING_STATUSES);

const attendeeRow = shownAttendee.extend({
  booking: z.object({
    _id: id,
    reference: z.string(),
    booked_by: z.string(),
    church: z.string().nullable(),
  }),
  scan_count: z.int().describe('More than 1 is a ticket that was used again'),
});
export type AttendeeRow = z.output<typeof attendeeRow>;

const bookingRow = bookingFacts.extend({
  booked_by: z.string(),
  attendee_count: z.int().describe('Without those who were cancelled'),
  needs_attention: z.boolean(),
});
export type BookingRow = z.output<typeof bookingRow>;

const bookingDetail = bookingRow.extend({
  phone: z.string().nullable(),
  email: z.string().nullable(),
  kept_minor: z.int().describe('What the refund rule kept from those who cancelled'),
  rule_percent: z.int().describe('What cancelling today would refund'),
  unanswered_refund_ids: z
    .array(id)
    .describe('Those that `admin/refunds/{id}/release` can give up'),
  attendees: z.array(attendeeRow),
});
export type BookingDetail = z.output<typeof bookingDetail>;

const overview = z.object({
  confirmed_count: z.int(),
  held_count: z.int(),
  checked_in_count: z.int(),
  used_twice_count: z.int(),
  attention_count: z.int().describe('Bookings that need a decision'),
  ending_count: z
    .int()
    .describe('Bookings of a cancelled event that are still to be refunded and told'),
  income: z
    .object({
      currency,
      received_minor: z.int(),
      refunded_minor: z.int(),
      fees_minor: z.int(),
      net_minor: z.int(),
    })
    .nullable()
    .describe('From the ledger. Only for those who may organise'),
});
export type Overview = z.output<typeof overview>;

const attendeeFilters = z.object({
  q: text(100)
    .optional()
    .describe("Words of their name or their booker's, or the start of a reference"),
  status: status.optional(),
  sex: z.enum(SEXES).optional(),
  block_id: id.optional(),
  accommodation_id: id.optional(),
  gate: z.enum(['in', 'not_in', 'twice']).optional(),
  sort: z.enum(['name', '-name', 'date', '-date']).default('name'),
});
export type AttendeeFilters = z.output<typeof attendeeFilters>;

const bookingFilters = z.object({
  q: attendeeFilters.shape.q,
  status: status.optional(),
  attention: flag.optional(),
  sort: z.enum(['date', '-date', 'amount', '-amount']).default('-date'),
});
export type BookingFilters = z.output<typeof bookingFilters>;

const message = z.object({
  _id: id,
  text: z.string(),
  sent_by: z.string().nullable(),
  sent_at: z.iso.datetime(),
  notified: z.int().describe('Members who got it in the app'),
  sms: broadcast.pick({ recipients: true, counts: true, held_by: true }).nullable(),
});
export type EventMessage = z.output<typeof message>;

const atGate = shownAttendee
  .pick({ _id: true, name: true, status: true, bed: true, checked_in_at: true })
  .extend({
    booked_by: z.string(),
    checked_in_by: z.string().nullable(),
    scan_count: z.int(),
  });
export type AtGate = z.output<typeof atGate>;

const scan = z.object({
  result: z.enum(['admitted', 'used_before', 'not_valid', 'other_event', 'unknown']),
  attendee: atGate.nullable(),
});
export type Scan = z.output<typeof scan>;

const tag = 'Running events';
const params = z.object({ id });
const organising = { tag, access: { grant: 'Event:CanOrganise' }, params } as const;
const reading = { ...organising, method: 'GET', errors: ['event_not_found'] } as const;
const ofBooking = {
  ...organising,
  method: 'POST',
  params: z.object({ id, booking_id: id }),
  response: bookingDetail,
} as const;
const refunding = { ...ofBooking, access: { grant: 'Event:CanRefund' } } as const;
const ofAttendee = z.object({ id, attendee_id: id });

export const getOverview = defineCall({
  ...reading,
  access: { grant: 'Event:CanView' },
  path: 'admin/events/:id/overview',
  summary: 'Registrations, arrivals and income',
  response: overview,
});
export const listAttendees = defineCall({
  ...reading,
  path: 'admin/events/:id/attendees',
  summary: 'Who is registered, with their answers and beds',
  query: cursorQuery.extend(attendeeFilters.shape),
  response: pageOf(attendeeRow),
});
export const exportAttendees = defineCall({
  ...reading,
  path: 'admin/events/:id/attendees/export/all',
  summary: 'The same as CSV or Excel, with a column for each question',
  query: attendeeFilters.extend(exportFields),
  response: file,
});
export const moveAttendee = defineCall({
  ...organising,
  params: ofAttendee,
  method: 'POST',
  path: 'admin/events/:id/attendees/:attendee_id/move',
  summary: 'Give someone a bed in another room, or none. Their price stays',
  body: z.object({
    accommodation_id: id.nullable(),
    swap_with: id.optional().describe('Someone in that room, who gets their bed'),
  }),
  response: attendeeRow,
  errors: [
    'event_not_found',
    'event_cancelled',
    'not_found',
    'not_attending',
    'room_full',
    'wrong_block',
  ],
});

export const listBookings = defineCall({
  ...reading,
  path: 'admin/events/:id/bookings',
  summary: 'Bookings and their money',
  query: cursorQuery.extend(bookingFilters.shape),
  response: pageOf(bookingRow),
});
export const exportBookings = defineCall({
  ...reading,
  path: 'admin/events/:id/bookings/export/all',
  summary: 'The same as CSV or Excel',
  query: bookingFilters.extend(exportFields),
  response: file,
});
export const getBooking = defineCall({
  ...ofBooking,
  method: 'GET',
  path: 'admin/events/:id/bookings/:booking_id',
  summary: 'One booking',
  errors: ['booking_not_found'],
});
export const cancelBooking = defineCall({
  ...refunding,
  path: 'admin/events/:id/bookings/:booking_id/cancel',
  summary: 'Cancel a booking or some of its attendees, and refund them',
  body: z.object({ attendee_ids: someAttendees, refund: z.enum(['full', 'by_rule']) }),
  errors: ['booking_not_found', 'not_found'],
});
export const resendRefund = defineCall({
  ...refunding,
  path: 'admin/events/:id/bookings/:booking_id/refund',
  summary: 'Send again what is owed, and with `kept` also what the refund rule kept',
  body: z.object({ kept: z.boolean().optional() }).nullish(),
  errors: ['booking_not_found', 'nothing_owed', 'gift_disputed'],
});
export const placeBooking = defineCall({
  ...ofBooking,
  path: 'admin/events/:id/bookings/:booking_id/place',
  summary: 'Confirm a booking that was paid too late, in free beds of any kind',
  errors: ['booking_not_found', 'event_cancelled', 'event_full', 'no_beds', 'already_resolved'],
});

export const listEventMessages = defineCall({
  ...reading,
  path: 'admin/events/:id/messages',
  summary: 'What attendees have been sent',
  query: cursorQuery,
  response: pageOf(message),
});
export const previewEventMessage = defineCall({
  ...reading,
  path: 'admin/events/:id/messages/preview',
  summary: 'Whom a message would reach',
  response: z.object({
    members: z.int(),
    sms: smsPreview.nullable().describe('Null if no SMS provider is set up'),
  }),
});
export const sendEventMessage = defineCall({
  ...organising,
  method: 'POST',
  path: 'admin/events/:id/messages',
  summary: 'Tell everyone who has a ticket',
  description:
    'It shows in the app of each member who booked. With `by_sms` it also goes to their numbers and to those of their attendees.',
  body: z.object({
    message_id: id.describe('Made by the caller, so that a resend goes out once'),
    text: text(MAX_MESSAGE_LENGTH).min(1, 'Is needed'),
    by_sms: z.boolean().default(false),
  }),
  response: message,
  errors: [
    'event_not_found',
    'event_cancelled',
    'no_recipients',
    'sms_not_set_up',
    'sms_too_long',
    'broadcast_conflict',
  ],
});

const gate = { tag, access: { grant: 'Event:CanCheckIn' }, params } as const;
export const getGate = defineCall({
  ...gate,
  method: 'GET',
  path: 'admin/events/:id/gate',
  summary: 'How many are in, who matches a name, who came last, and the tickets last used twice',
  query: z.object({ q: text(100).optional() }),
  response: overview
    .pick({ confirmed_count: true, checked_in_count: true, used_twice_count: true })
    .extend({
      found: z.array(atGate),
      more_found: z.boolean(),
      latest: z.array(atGate),
      used_twice: z.array(atGate),
    }),
  errors: ['event_not_found'],
});
export const checkIn = defineCall({
  ...gate,
  method: 'POST',
  path: 'admin/events/:id/check-ins',
  summary: "Check someone in, by their ticket's code or by their id",
  body: z.object({
    scan_id: id.describe('Made on the device, so that a resend is not taken for a second use'),
    code: text(300).optional(),
    attendee_id: id.optional(),
  }),
  response: scan,
  errors: ['event_not_found', 'event_cancelled', 'scan_conflict'],
});
export const undoCheckIn = defineCall({
  ...gate,
  params: ofAttendee,
  method: 'DELETE',
  path: 'admin/events/:id/check-ins/:attendee_id',
  summary: 'Undo a check-in that was a mistake',
  response: atGate,
  errors: ['event_not_found', 'not_found'],
});
