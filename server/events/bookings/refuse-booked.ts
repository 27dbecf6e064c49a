import { and, eq, inArray, ne, or, sql } from 'drizzle-orm';
import { mayBeSameAttendee } from '#common/events/same-attendee.ts';
import { ERRORS } from '#common/platform/errors.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { attendees, bookings, type Booking } from '../core/tables/events.ts';
import type { NewAttendee } from './read-party.ts';

/**
 * Refuses a new booking that names someone who is in another, even an unpaid one, whose money may
 * still come. In another member's booking a name is not enough: the number must agree too. Someone
 * who was given no number has that of whoever booked. The event is locked.
 */
export async function refuseBookedAttendees(
  db: Db,
  { id, eventId, accountId }: Booking,
  party: NewAttendee[],
): Promise<void> {
  const [booker] = await db
    .select({ phone: accounts.phone })
    .from(accounts)
    .where(and(eq(accounts.id, accountId), eq(accounts.phoneConfirmed, true)));
  const phoneOf = ({ phone }: NewAttendee): string | null | undefined => phone ?? booker?.phone;
  const phones = party.flatMap((each) => phoneOf(each) ?? []);

  const ofAccounts = db
    .select({ id: bookings.id })
    .from(bookings)
    .innerJoin(accounts, eq(accounts.id, bookings.accountId))
    .where(or(eq(accounts.id, accountId), inArray(accounts.phone, phones)));
  const withPhones = db
    .select({ id: attendees.bookingId })
    .from(attendees)
    .where(inArray(attendees.phone, phones));
  const booked = await db
    .select({
      name: attendees.name,
      sex: attendees.sex,
      phone: sql<string | null>`coalesce(${attendees.phone}, ${accounts.phone})`,
      accountId: bookings.accountId,
    })
    .from(attendees)
    .innerJoin(bookings, eq(bookings.id, attendees.bookingId))
    .innerJoin(accounts, eq(accounts.id, bookings.accountId))
    .where(
      and(
        inArray(bookings.id, ofAccounts.unionAll(withPhones)),
        eq(bookings.eventId, eventId),
        ne(bookings.id, id),
        ne(attendees.status, 'cancelled'),
      ),
    );

  const { message } = ERRORS.attendee_booked;
  const details = party.flatMap((person, index) =>
    booked.some(
      (other) =>
        mayBeSameAttendee(person, other) &&
        (other.accountId === accountId || (other.phone && other.phone === phoneOf(person))),
    )
      ? { field: `attendees.${index}.name`, message }
      : [],
  );
  if (details.length > 0) throw new ApiError('attendee_booked', { details });
}
