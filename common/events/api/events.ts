import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { currency, id, named, pageOf, pageQuery } from '#common/platform/api/fields.ts';
import { EVENT_STATUSES, FIELD_TYPES } from '../kinds.ts';

export const eventField = z.object({
  _id: id,
  label: z.string(),
  type: z.enum(FIELD_TYPES),
  required: z.boolean(),
  options: z.array(z.string()),
  max_length: z.int().describe('Of a text, in characters. 0 is no limit'),
  max_selections: z.int().describe('Of a multiple choice. 0 is no limit'),
});
export type EventField = z.output<typeof eventField>;

export const activity = z.object({
  _id: id,
  title: z.string(),
  description: z.string(),
  place: z.string(),
  day: z.iso.date(),
  start_time: z.string().describe("`HH:mm`, in the event's time zone"),
  end_time: z.string().nullable(),
});
export type Activity = z.output<typeof activity>;

export const shownEvent = z.object({
  _id: id,
  name: z.string(),
  description: z.string(),
  picture_url: z.string().nullable(),
  place: z.string(),
  status: z.enum(EVENT_STATUSES),
  cancel_reason: z.string().nullable(),
  start_day: z.iso.date(),
  end_day: z.iso.date(),
  opens_day: z.iso.date().nullable().describe('Else registration opens when it is published'),
  closes_day: z.iso.date().nullable().describe('Else registration closes when it ends'),
  time_zone: z.string().describe('That of the church that is paid'),
  church: named.describe('The church that is paid'),
  currency,
  fee_minor: z.int().describe('For each attendee'),
  refund_percent: z.int(),
  refund_until: z.iso.date().describe('The last day on which cancelling brings a refund'),
  fields: z.array(eventField),
  activities: z.array(activity),
});
export type ShownEvent = z.output<typeof shownEvent>;

/** Rooms of one type and price are one kind. */
export const bedKind = z.object({ type: z.string(), price_minor: z.int() });
export type BedKind = z.output<typeof bedKind>;

export const availability = z.object({
  places_left: z.int().nullable().describe('Null if there is no limit'),
  kinds: z.array(
    bedKind.extend({
      free: z
        .object({ male: z.int(), female: z.int(), any: z.int() })
        .describe("By their block's rule"),
    }),
  ),
});
export type Availability = z.output<typeof availability>;

const open = { tag: 'Events', method: 'GET', access: 'anyone' } as const;
const one = { ...open, params: z.object({ id }), errors: ['event_not_found'] } as const;

export const listEvents = defineCall({
  ...open,
  path: 'events',
  summary: 'Published events that have not ended, soonest first, each with its programme',
  description:
    'Those for everyone and, with a token, those for a part of the tree that the caller is in.',
  query: pageQuery,
  response: pageOf(shownEvent),
});
export const getEvent = defineCall({
  ...one,
  path: 'events/:id',
  summary: 'One event',
  response: shownEvent,
});
export const getAvailability = defineCall({
  ...one,
  path: 'events/:id/availability',
  summary: 'The places and beds that are free now',
  response: availability,
});

export const eventPaidFor = named
  .optional()
  .describe('Set if the payment was for a booking of this event, and not a gift');
