import { and, eq, inArray, like, ne, not, or, sql, type SQL } from 'drizzle-orm';
import type {
  AttendeeFilters,
  AttendeeRow,
  BookingDetail,
  BookingFilters,
  BookingRow,
} from '#common/events/api/event-desk.ts';
import { referenceStart } from '#common/payments/references.ts';
import { isInDoubt } from '#common/payments/refunds.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { refundsOf } from '#server/payments/core/refund-store.ts';
import { payments } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import { foldedText, matchesWordPrefixes } from '#server/platform/db/text-search.ts';
import { equals, hasWords, matchEveryWord } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing, type Search } from '#server/platform/lists/listing.ts';
import {
  findBooking,
  NEEDS_ATTENTION,
  OWED_MINOR,
  STALLED_MINOR,
} from '../bookings/booking-store.ts';
import { keptMinorOf, rulePercentOf } from '../bookings/cancel-booking.ts';
import { bookingFactsOf, loadAttendees } from '../bookings/show-bookings.ts';
import { readEvent } from '../core/event-store.ts';
import { attendees, bookings, eventBeds, eventRooms, events } from '../core/tables/events.ts';

async function loadAttendeeRows(db: Db, where: SQL): Promise<AttendeeRow[]> {
  const loaded = await loadAttendees(db, where);
  const bookers = await db
    .select({
      _id: bookings.id,
      reference: bookings.reference,
      booked_by: people.name,
      church: churches.name,
    })
    .from(bookings)
    .innerJoin(people, eq(people.id, bookings.personId))
    .innerJoin(accounts, eq(accounts.id, bookings.accountId))
    .leftJoin(churches, eq(churches.id, accounts.churchId))
    .where(
      inArray(
        bookings.id,
        loaded.map(({ attendee }) => attendee.bookingId),
      ),
    );
  const bookerOf = groupBy(bookers, ({ _id }) => _id);
  return loaded.map(({ attendee, shown, scanCount }) => {
    const booking = onlyRow(bookerOf.get(attendee.bookingId) ?? []);
    return {
      ...shown,
      booking: { ...booking, booked_by: booking.booked_by ?? '' },
      scan_count: scanCount,
    };
  });
}

export async function getAttendeeRow(
  db: Db,
  eventId: string,
  id: string,
  field = 'attendee_id',
): Promise<AttendeeRow> {
  const [row] = await loadAttendeeRows(
    db,
    sql`${eq(attendees.id, id)} and ${eq(attendees.eventId, eventId)}`,
  );
  if (!row) throw new ApiError('not_found', { field });
  return row;
}

/**
 * Finds an event's bookings or attendees by the start of a reference, or by words of the member's name and of attendees' names.
 * `withAttendee` and `withBooking` turn a condition on one of those tables into one on the list's rows.
 */
function searchRegistrations(
  q: string,
  withAttendee: (which: SQL | undefined) => SQL | undefined,
  withBooking: (which: SQL) => SQL,
): Search {
  const name = foldedText(attendees.name);
  const byReference = withBooking(
    sql`starts_with(${bookings.reference}, ${referenceStart(q) ?? q.toUpperCase()})`,
  );
  const booker = sql`(select search_name from ${accounts} where ${eq(accounts.id, bookings.accountId)})`;
  const hasWord = (pattern: string): SQL | undefined =>
    or(withAttendee(like(name, pattern)), withBooking(like(booker, pattern)));
  return {
    anywhere: or(byReference, matchEveryWord(q, hasWord)),
    indexed: () => [
      byReference,
      withAttendee(hasWords(attendees.name, q)),
      withBooking(
        sql`${bookings.accountId} in (select id from ${accounts} where ${matchesWordPrefixes(accounts.searchName, q)})`,
      ),
    ],
  };
}

/** A ticket's scans are numbered from 1, with no gap. */
function wasScanned(times: number): SQL {
  return sql`exists (select from ticket_scans s where s.attendee_id = attendees.id and s.number = ${times})`;
}

export const AT_GATE = {
  in: wasScanned(1),
  not_in: and(not(wasScanned(1)), eq(attendees.status, 'confirmed')),
  twice: wasScanned(2),
};

export function attendeeListing(
  db: Db,
  eventId: string,
  filters: AttendeeFilters,
): Listing<AttendeeRow> {
  const { q, status, sex, block_id, accommodation_id, gate, sort } = filters;
  const inRooms = and(
    equals(eventRooms.blockId, block_id),
    equals(eventRooms.id, accommodation_id),
  );
  const withBooking = (which: SQL): SQL =>
    sql`${attendees.bookingId} in (select id from ${bookings} where ${and(eq(bookings.eventId, eventId), which)})`;
  return {
    table: attendees,
    scope: eq(attendees.eventId, eventId),
    filter: and(
      equals(attendees.status, status),
      equals(attendees.sex, sex),
      gate && AT_GATE[gate],
      inRooms &&
        inArray(
          attendees.id,
          db
            .select({ id: eventBeds.attendeeId })
            .from(eventBeds)
            .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
            .where(inRooms),
        ),
    ),
    search: q ? searchRegistrations(q, (which) => which, withBooking) : undefined,
    order: sortOrder(sort, { name: foldedText(attendees.name), date: attendees.createdAt }),
    load: (ids) => loadAttendeeRows(db, inArray(attendees.id, ids)),
  };
}

async function loadBookingRows(db: Db, ids: string[]): Promise<BookingRow[]> {
  const rows = await db
    .select({
      booking: bookings,
      currency: events.currency,
      refundedMinor: payments.refundedMinor,
      name: people.name,
      attendee_count: db.$count(
        attendees,
        and(eq(attendees.bookingId, bookings.id), ne(attendees.status, 'cancelled')),
      ),
      owed_minor: OWED_MINOR,
      stalled_minor: STALLED_MINOR,
      needs_attention: NEEDS_ATTENTION,
    })
    .from(bookings)
    .innerJoin(events, eq(events.id, bookings.eventId))
    .innerJoin(people, eq(people.id, bookings.personId))
    .leftJoin(payments, eq(payments.id, bookings.id))
    .where(inArray(bookings.id, ids));
  return rows.map(({ booking, currency, refundedMinor, name, ...rest }) => ({
    ...bookingFactsOf(booking, currency, refundedMinor ?? 0),
    booked_by: name ?? '',
    ...rest,
  }));
}

export function bookingListing(
  db: Db,
  eventId: string,
  { q, status, attention, sort }: BookingFilters,
): Listing<BookingRow> {
  const withAttendee = (which: SQL | undefined): SQL =>
    sql`${bookings.id} in (select booking_id from ${attendees} where ${and(eq(attendees.eventId, eventId), which)})`;
  return {
    table: bookings,
    scope: eq(bookings.eventId, eventId),
    filter: and(
      equals(bookings.status, status),
      attention === undefined ? undefined : eq(NEEDS_ATTENTION, attention),
    ),
    search: q ? searchRegistrations(q, withAttendee, (which) => which) : undefined,
    order: sortOrder(sort, { amount: bookings.totalMinor, date: bookings.createdAt }),
    load: (ids) => loadBookingRows(db, ids),
  };
}

export async function explainBooking(
  ctx: LocalContext,
  eventId: string,
  id: string,
): Promise<BookingDetail> {
  const { db } = ctx;
  const booking = await findBooking(db, eq(bookings.id, id), eq(bookings.eventId, eventId));
  const { phone, email } = await getAccount(db, booking.accountId);
  return {
    ...onlyRow(await loadBookingRows(db, [id])),
    phone,
    email,
    kept_minor: await keptMinorOf(db, booking),
    unanswered_refund_ids: idsOf((await refundsOf(db, id)).filter(isInDoubt)),
    rule_percent: rulePercentOf(ctx, await readEvent(db, eventId), booking),
    attendees: await loadAttendeeRows(db, eq(attendees.bookingId, id)),
  };
}
