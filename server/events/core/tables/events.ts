import { sql } from 'drizzle-orm';
import {
  check,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  smallint,
  text,
  unique,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Answer } from '#common/events/api/bookings.ts';
import type { ActivityTerms, FieldTerms } from '#common/events/api/event-parts.ts';
import type { BedKind } from '#common/events/api/events.ts';
import type { BlockSex, BookingStatus, EventStatus, Sex } from '#common/events/kinds.ts';
import type { RefundRule } from '#common/events/terms.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { instant, money, requiredRef } from '#server/platform/db/columns.ts';
import { uploads } from '#server/platform/uploads/tables.ts';

export const eventCenters = pgTable('event_centers', {
  id: uuid().primaryKey(),
  name: text().notNull(),
  address: text().notNull(),
  phone: text().notNull(),
  /** Of its rooms' prices. */
  currency: text().$type<Currency>().notNull(),
});

export const eventBlocks = pgTable(
  'event_blocks',
  {
    id: uuid().primaryKey(),
    centerId: requiredRef(() => eventCenters.id, { onDelete: 'cascade' }),
    name: text().notNull(),
    sortKey: text().notNull(),
    sex: text().$type<BlockSex>().notNull(),
  },
  (table) => [index().on(table.centerId)],
);

export const eventRooms = pgTable(
  'event_rooms',
  {
    id: uuid().primaryKey(),
    blockId: requiredRef(() => eventBlocks.id, { onDelete: 'cascade' }),
    name: text().notNull(),
    sortKey: text().notNull(),
    type: text().notNull(),
    beds: integer().notNull(),
    priceMinor: money().notNull(),
  },
  (table) => [index().on(table.blockId)],
);

/** Its row is the lock for all of an event's places, beds and bookings. */
export const events = pgTable(
  'events',
  {
    id: uuid().primaryKey(),
    name: text().notNull(),
    description: text().notNull(),
    pictureId: uuid().references(() => uploads.id, { onDelete: 'set null' }),
    place: text().notNull(),
    centerId: uuid().references(() => eventCenters.id),
    startDay: date().notNull(),
    endDay: date().notNull(),
    opensDay: date(),
    closesDay: date(),
    capacity: integer(),
    feeMinor: money().notNull(),
    churchId: requiredRef(() => churches.id),
    /** The church's, when it was chosen. */
    currency: text().$type<Currency>().notNull(),
    timeZone: text().notNull(),
    audienceId: uuid().references(() => churches.id),
    refundPercent: smallint().notNull(),
    refundUntil: date(),
    status: text().$type<EventStatus>().notNull(),
    cancelReason: text(),
    /** Raised by new dates or a new place, which those who have booked must hear of. */
    revision: integer().notNull().default(0),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.endDay),
    index().on(table.centerId),
    check('events_days', sql`${table.startDay} <= ${table.endDay}`),
  ],
);
export type EventRecord = typeof events.$inferSelect;

export const eventFields = pgTable(
  'event_fields',
  {
    id: uuid().primaryKey(),
    eventId: requiredRef(() => events.id, { onDelete: 'cascade' }),
    position: integer().notNull(),
    terms: jsonb().$type<FieldTerms>().notNull(),
  },
  (table) => [index().on(table.eventId)],
);

export const eventActivities = pgTable(
  'event_activities',
  {
    id: uuid().primaryKey(),
    eventId: requiredRef(() => events.id, { onDelete: 'cascade' }),
    terms: jsonb().$type<ActivityTerms>().notNull(),
  },
  (table) => [index().on(table.eventId)],
);

export const bookings = pgTable(
  'bookings',
  {
    /** Also the id of its payment, unless it is free. */
    id: uuid().primaryKey(),
    /** The device's id for it, and a digest of what it asked for. */
    requestId: uuid().notNull().unique(),
    terms: text().notNull(),
    reference: text().notNull().unique(),
    eventId: requiredRef(() => events.id, { onDelete: 'cascade' }),
    accountId: requiredRef(() => accounts.id),
    personId: requiredRef(() => people.id),
    status: text().$type<BookingStatus>().notNull(),
    /** On one that is `unplaced`, it marks a party that waits for a recovery to end. */
    holdUntil: instant(),
    totalMinor: money().notNull(),
    paidMinor: money().notNull().default(0),
    /** All that is to go back, or has. What no refund covers is owed. */
    refundDueMinor: money().notNull().default(0),
    /** The event's rule when it was made. */
    refundRule: jsonb().$type<RefundRule>().notNull(),
    /** The revision of the event that its member knows of. */
    toldRevision: integer().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.eventId, table.status),
    index().on(table.accountId),
    index('bookings_held')
      .on(table.holdUntil)
      .where(sql`${table.status} = 'held'`),
    check('bookings_refund', sql`${table.refundDueMinor} between 0 and ${table.paidMinor}`),
  ],
);
export type Booking = typeof bookings.$inferSelect;

export const attendees = pgTable(
  'attendees',
  {
    id: uuid().primaryKey(),
    bookingId: requiredRef(() => bookings.id, { onDelete: 'cascade' }),
    eventId: uuid().notNull(),
    position: smallint().notNull(),
    name: text().notNull(),
    sex: text().$type<Sex>().notNull(),
    phone: text(),
    /** Each with its question as it was asked, so that no change to a field alters it. */
    answers: jsonb().$type<Answer[]>().notNull(),
    kind: jsonb().$type<BedKind>(),
    priceMinor: money().notNull(),
    /** That of their booking, unless they alone were cancelled. */
    status: text().$type<BookingStatus>().notNull(),
    ticketCode: text().notNull().unique(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.bookingId),
    index().on(table.eventId, table.status),
    index().on(table.phone),
  ],
);
export type Attendee = typeof attendees.$inferSelect;

/** A row for each bed that an event has. So no bed can hold two people, and nobody two beds. */
export const eventBeds = pgTable(
  'event_beds',
  {
    eventId: requiredRef(() => events.id, { onDelete: 'cascade' }),
    roomId: requiredRef(() => eventRooms.id),
    number: integer().notNull(),
    attendeeId: uuid()
      .unique()
      .references(() => attendees.id, { onDelete: 'set null' }),
  },
  (table) => [
    primaryKey({ columns: [table.eventId, table.roomId, table.number] }),
    index().on(table.roomId),
  ],
);

/** Each time that a valid ticket was shown at the gate. The first let its holder in. */
export const ticketScans = pgTable(
  'ticket_scans',
  {
    id: uuid().primaryKey(),
    attendeeId: requiredRef(() => attendees.id, { onDelete: 'cascade' }),
    number: integer().notNull(),
    scannedBy: requiredRef(() => people.id),
    at: instant().notNull(),
  },
  (table) => [unique('ticket_scans_number_unique').on(table.attendeeId, table.number)],
);

export const eventMessages = pgTable(
  'event_messages',
  {
    /** Also the id of its bulk SMS, if it has one. */
    id: uuid().primaryKey(),
    eventId: requiredRef(() => events.id, { onDelete: 'cascade' }),
    text: text().notNull(),
    /** How many members got it in the app. None, if it went to attendees by SMS alone. */
    notified: integer().notNull(),
    sentBy: requiredRef(() => people.id),
    sentAt: instant().notNull(),
  },
  (table) => [index().on(table.eventId)],
);
