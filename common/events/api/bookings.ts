import { z } from 'zod';
import { attempt, ATTEMPT_ERRORS, oneTimeCode, waitForNews } from '#common/giving/api/giving.ts';
import { chosenMethod, paymentState, shownMethod } from '#common/payments/api/payments.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { currency, id, line, pageOf, pageQuery, text } from '#common/platform/api/fields.ts';
import { BOOKING_STATUSES, FIELD_TYPES, SEXES } from '../kinds.ts';
import {
  MAX_ANSWER_LENGTH,
  MAX_FIELDS,
  MAX_LABEL_LENGTH,
  MAX_OPTIONS,
  MAX_PARTY,
} from '../limits.ts';
import { bedKind, shownEvent } from './events.ts';

const sex = z.enum(SEXES);
const answerValue = z.union([
  text(2 * MAX_ANSWER_LENGTH),
  z.number(),
  z.boolean(),
  z.array(text(MAX_LABEL_LENGTH)).max(MAX_OPTIONS),
]);

const answer = z.object({
  field_id: id,
  label: z.string().describe('As it was asked'),
  type: z.enum(FIELD_TYPES),
  value: answerValue,
});
export type Answer = z.output<typeof answer>;

const bed = z.object({
  accommodation_id: id,
  block: z.string(),
  room: z.string(),
  type: z.string(),
});
export type Bed = z.output<typeof bed>;

export const shownAttendee = z.object({
  _id: id,
  name: z.string(),
  sex,
  phone: z.string().nullable(),
  status: z
    .enum(BOOKING_STATUSES)
    .describe('That of their booking, unless they alone were cancelled'),
  price_minor: z.int().describe('The fee and the bed'),
  accommodation: bedKind.nullable().describe('What was booked'),
  bed: bed.nullable().describe('Where they sleep now'),
  answers: z.array(answer),
  checked_in_at: z.iso.datetime().nullable(),
});
export type ShownAttendee = z.output<typeof shownAttendee>;

export const bookingFacts = z.object({
  _id: id,
  reference: z.string(),
  status: z.enum(BOOKING_STATUSES),
  total_minor: z.int(),
  currency,
  paid_minor: z.int(),
  refund_due_minor: z.int().describe('All that is to go back, or has'),
  refunded_minor: z.int().describe('What has gone back'),
  owed_minor: z
    .int()
    .describe('Due back, with no refund on its way: one failed, or the payment is disputed'),
  stalled_minor: z.int().describe('In refunds that go no further until someone sees to them'),
  created_at: z.iso.datetime(),
});

const booking = bookingFacts.extend({
  event: shownEvent,
  hold_until: z.iso.datetime().nullable(),
  refund_rules: z
    .array(z.object({ percent: z.int(), until: z.iso.date() }))
    .describe('The kindest applies'),
  attendees: z.array(
    shownAttendee.extend({
      ticket_code: z.string().nullable().describe('What the QR code holds, while it is valid'),
    }),
  ),
  payment: paymentState.extend({ method: shownMethod }).nullable().describe('Null if it is free'),
  messages: z.array(z.object({ _id: id, text: z.string(), sent_at: z.iso.datetime() })),
});
export type ShownBooking = z.output<typeof booking>;

const ticket = z.object({
  code: z.string(),
  name: z.string(),
  bed: bed.nullable(),
  checked_in_at: z.iso.datetime().nullable(),
  event: shownEvent.pick({ _id: true, name: true, place: true, start_day: true, end_day: true }),
});
export type EventTicket = z.output<typeof ticket>;

const bookingRequest = z.object({
  booking_id: id.describe('Made on the device. The same id is the same booking, for good'),
  event_id: id,
  attendees: z
    .array(
      z.object({
        name: line(MAX_LABEL_LENGTH),
        sex,
        phone: text(40).optional().describe("For the organisers' messages"),
        answers: z
          .record(id, answerValue.nullable())
          .refine((all) => Object.keys(all).length <= 2 * MAX_FIELDS, 'Has too many')
          .default({})
          .describe("By each field's id"),
        accommodation: z
          .object({ type: line(MAX_LABEL_LENGTH), price_minor: z.int().min(0) })
          .nullish(),
      }),
    )
    .min(1)
    .max(MAX_PARTY),
  total_minor: z.int().min(0).optional().describe('The total that was shown. It is never exceeded'),
  method: chosenMethod.optional().describe('Else the checkout page'),
  book_again: z
    .boolean()
    .optional()
    .describe('The answer to `attendee_booked`: the member means to book that name again'),
});
export type BookingRequest = z.output<typeof bookingRequest>;

const own = { tag: 'Bookings', access: { grant: 'MemberArea:read' }, response: booking } as const;
const one = { ...own, method: 'POST', params: z.object({ id }) } as const;
const PLACE_ERRORS = [
  ...ATTEMPT_ERRORS,
  'event_cancelled',
  'registration_closed',
  'event_full',
  'no_beds',
  'too_many_holds',
  'card_not_found',
  'card_expired',
] as const;

export const book = defineCall({
  ...own,
  method: 'POST',
  path: 'member/bookings',
  summary: 'Book for a party, all or none, and start its payment',
  description:
    "Places and beds are held for 15 minutes. Safe to repeat: the same request answers with the booking's current state.",
  body: bookingRequest,
  errors: [
    ...PLACE_ERRORS,
    'event_not_found',
    'booking_conflict',
    'attendee_booked',
    'too_many_tries',
    'price_changed',
    'booking_too_large',
    'answer_missing',
    'answer_invalid',
    'answer_too_long',
    'too_many_choices',
  ],
});
export const listOwnBookings = defineCall({
  ...own,
  method: 'GET',
  path: 'member/bookings',
  summary: "One's bookings with their tickets, latest event first",
  query: pageQuery,
  response: pageOf(booking),
});
export const getOwnBooking = defineCall({
  ...one,
  method: 'GET',
  path: 'member/bookings/:id',
  summary: 'The current state of a booking',
  description: 'It can wait for news of its `payment`, as `give/verify` does.',
  query: z.object(waitForNews),
  errors: ['booking_not_found'],
});
export const payBooking = defineCall({
  ...one,
  path: 'member/bookings/:id/pay',
  summary: 'Start the attempt that is resting, or with a higher `attempt` try again',
  description: 'If the hold has run out, the places are first held anew.',
  body: z.object({ attempt: attempt.optional(), method: chosenMethod.optional() }).nullish(),
  errors: [...PLACE_ERRORS, 'booking_not_found'],
});
export const submitBookingCode = defineCall({
  ...one,
  path: 'member/bookings/:id/otp',
  summary: 'Pass on the code that the network asked for',
  body: oneTimeCode,
  errors: ['booking_not_found', 'event_cancelled', 'gateway_unavailable', 'too_many_attempts'],
});

export const someAttendees = z
  .array(id)
  .min(1)
  .max(MAX_PARTY)
  .optional()
  .describe('Else everyone. An unpaid booking is always cancelled whole');

export const cancelOwnBooking = defineCall({
  ...one,
  path: 'member/bookings/:id/cancel',
  summary: "Cancel a booking or some of its attendees, under the event's refund rule",
  body: z
    .object({
      attendee_ids: someAttendees,
      refund_minor: z
        .int()
        .optional()
        .describe('The refund that was shown. If it would be less, nothing is cancelled'),
    })
    .nullish(),
  errors: ['booking_not_found', 'not_found', 'refund_changed', 'already_checked_in'],
});
export const getEventTicket = defineCall({
  tag: 'Bookings',
  method: 'GET',
  access: 'anyone',
  path: 'tickets/:code',
  summary: 'A ticket, for whoever it was passed on to',
  params: z.object({ code: text(60).min(1) }),
  response: ticket,
  errors: ['ticket_not_valid'],
});
