import { and, asc, desc, eq, gt, inArray, sql, type SQL } from 'drizzle-orm';
import type { EventTicket, ShownAttendee, ShownBooking } from '#common/events/api/bookings.ts';
import type { BookingRow } from '#common/events/api/event-desk.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { people } from '#server/members/core/tables/people.ts';
import { describePayment } from '#server/payments/core/describe-payment.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, onSnapshot, type Db } from '#server/platform/db/database.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { readEvent } from '../core/event-store.ts';
import { outlineEvent, showEvents } from '../core/show-events.ts';
import {
  attendees,
  bookings,
  eventBeds,
  eventBlocks,
  eventMessages,
  eventRooms,
  ticketScans,
  type Attendee,
  type Booking,
} from '../core/tables/events.ts';
import { OWED_MINOR, STALLED_MINOR } from './booking-store.ts';

interface LoadedAttendee {
  attendee: Attendee;
  shown: ShownAttendee;
  scanCount: number;
  checkedInBy: string | null;
}

const SCAN_COUNT = sql<number>`(select count(*) from ticket_scans s where s.attendee_id = attendees.id)`;

export async function loadAttendees(db: Db, where: SQL): Promise<LoadedAttendee[]> {
  const rows = await db
    .select({
      attendee: attendees,
      room: eventRooms,
      block: eventBlocks.name,
      at: ticketScans.at,
      checkedInBy: people.name,
      scanCount: SCAN_COUNT,
    })
    .from(attendees)
    .leftJoin(eventBeds, eq(eventBeds.attendeeId, attendees.id))
    .leftJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .leftJoin(eventBlocks, eq(eventBlocks.id, eventRooms.blockId))
    .leftJoin(ticketScans, and(eq(ticketScans.attendeeId, attendees.id), eq(ticketScans.number, 1)))
    .leftJoin(people, eq(people.id, ticketScans.scannedBy))
    .where(where)
    .orderBy(asc(attendees.position));
  return rows.map(({ attendee, room, block, at, ...atGate }) => {
    const { id, name, sex, phone, status, priceMinor, kind, answers } = attendee;
    const bed = room && {
      accommodation_id: room.id,
      block: block ?? '',
      room: room.name,
      type: room.type,
    };
    const shown = {
      _id: id,
      name,
      sex,
      phone,
      status,
      price_minor: priceMinor,
      accommodation: kind,
      bed,
      answers,
      checked_in_at: at?.toISOString() ?? null,
    };
    return { attendee, shown, ...atGate };
  });
}

export function bookingFactsOf(
  booking: Booking,
  currency: Currency,
  refundedMinor: number,
): Omit<
  BookingRow,
  'booked_by' | 'attendee_count' | 'owed_minor' | 'stalled_minor' | 'needs_attention'
> {
  return {
    _id: booking.id,
    reference: booking.reference,
    status: booking.status,
    total_minor: booking.totalMinor,
    currency,
    paid_minor: booking.paidMinor,
    refund_due_minor: booking.refundDueMinor,
    refunded_minor: refundedMinor,
    created_at: booking.createdAt.toISOString(),
  };
}

async function readBookings(ctx: LocalContext, ids: string[]): Promise<ShownBooking[]> {
  const { db } = ctx;
  const rows = await db
    .select({ booking: bookings, owed_minor: OWED_MINOR, stalled_minor: STALLED_MINOR })
    .from(bookings)
    .where(inArray(bookings.id, ids));
  const eventIds = rows.map(({ booking }) => booking.eventId);
  const shownEvents = await showEvents(db, eventIds);
  const party = await loadAttendees(db, inArray(attendees.bookingId, ids));
  const told = await db
    .select()
    .from(eventMessages)
    .where(and(inArray(eventMessages.eventId, eventIds), gt(eventMessages.notified, 0)))
    .orderBy(desc(eventMessages.sentAt));
  const shown: ShownBooking[] = [];
  for (const { booking, ...notBack } of rows) {
    const event = onlyRow(shownEvents.filter(({ _id }) => _id === booking.eventId));
    const view =
      booking.totalMinor > 0
        ? await describePayment(ctx, booking.id, booking.accountId)
        : undefined;
    const hasTicket = ({ status }: Attendee): boolean =>
      status === 'confirmed' && event.status !== 'cancelled';
    shown.push({
      ...bookingFactsOf(booking, event.currency, view?.refundedMinor ?? 0),
      ...notBack,
      event,
      hold_until: (booking.status === 'held' && booking.holdUntil?.toISOString()) || null,
      refund_rules: [
        booking.refundRule,
        { percent: event.refund_percent, until: event.refund_until },
      ],
      attendees: party
        .filter(({ attendee }) => attendee.bookingId === booking.id)
        .map((each) => ({
          ...each.shown,
          ticket_code: hasTicket(each.attendee) ? each.attendee.ticketCode : null,
        })),
      payment: view ? { ...view.state, method: view.method } : null,
      messages: told
        .filter(({ eventId }) => eventId === event._id && booking.status === 'confirmed')
        .map(({ id, text, sentAt }) => ({ _id: id, text, sent_at: sentAt.toISOString() })),
    });
  }
  return shown;
}

/** Read at one moment, so that a payment and its tickets agree. */
export function showBookings(ctx: LocalContext, ids: string[]): Promise<ShownBooking[]> {
  return onSnapshot(ctx.db, (db) => readBookings({ ...ctx, db }, ids));
}

export function ownBookingListing(ctx: LocalContext, accountId: string): Listing<ShownBooking> {
  return {
    table: bookings,
    scope: eq(bookings.accountId, accountId),
    order: {
      key: sql`(select e.end_day::text from events e where e.id = bookings.event_id) || ${bookings.createdAt}::text`,
      descending: true,
    },
    load: (ids) => showBookings(ctx, ids),
  };
}

/** A code as it was scanned or typed: by itself, or at the end of its ticket's address. */
export async function findByTicket(db: Db, typed: string): Promise<LoadedAttendee | undefined> {
  const code = (typed.split('/').at(-1) ?? '').replace(/[^a-z\d]/giu, '').toUpperCase();
  return (await loadAttendees(db, eq(attendees.ticketCode, code)))[0];
}

export async function showTicket(db: Db, code: string): Promise<EventTicket> {
  const found = await findByTicket(db, code);
  const event = found && (await readEvent(db, found.attendee.eventId));
  if (!event || event.status === 'cancelled' || found.attendee.status !== 'confirmed')
    throw new ApiError('ticket_not_valid');
  const { name, bed, checked_in_at } = found.shown;
  return {
    code: found.attendee.ticketCode,
    name,
    bed,
    checked_in_at,
    event: outlineEvent(event, ''),
  };
}
