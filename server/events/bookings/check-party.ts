import { and, eq, inArray, ne, or, sql } from 'drizzle-orm';
import { answerProblem, isBlank } from '#common/events/answers.ts';
import type { Answer, BookingRequest } from '#common/events/api/bookings.ts';
import type { EventField } from '#common/events/api/events.ts';
import { isSameKind } from '#common/events/kinds.ts';
import { mayBeSameAttendee } from '#common/events/same-attendee.ts';
import { ERRORS } from '#common/platform/errors.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { readPhone } from '#server/platform/read-contact.ts';
import { refuseWithNames } from '../core/event-store.ts';
import { readAvailability, readParts } from '../core/show-events.ts';
import {
  attendees,
  bookings,
  type Attendee,
  type Booking,
  type EventRecord,
} from '../core/tables/events.ts';

type Asked = BookingRequest['attendees'][number];
type NewAttendee = Pick<Attendee, 'name' | 'sex' | 'phone' | 'answers' | 'kind' | 'priceMinor'>;

/** An answer to a question that has since been removed is left out. */
function readAnswers(fields: EventField[], given: Asked['answers'], at: string): Answer[] {
  return fields.flatMap((field) => {
    const value = given[field._id];
    const problem = answerProblem(field, value);
    if (problem) refuseWithNames(problem, `${at}.answers.${field._id}`, [field.label]);
    return isBlank(value)
      ? []
      : { field_id: field._id, label: field.label, type: field.type, value };
  });
}

/** Checks a party against the event's questions and kinds of bed, and prices each of them. */
export async function readParty(
  db: Db,
  event: EventRecord,
  asked: Asked[],
): Promise<NewAttendee[]> {
  const { fields } = (await readParts(db, [event.id]))(event.id);
  const kinds = asked.some((each) => each.accommodation)
    ? (await readAvailability(db, event)).kinds
    : [];
  return asked.map(({ name, sex, phone, answers, accommodation: kind = null }, index) => {
    const at = `attendees.${index}`;
    if (kind && !kinds.some((each) => isSameKind(each, kind)))
      throw new ApiError(
        kinds.some(({ type }) => type === kind.type) ? 'price_changed' : 'no_beds',
        { field: `${at}.accommodation` },
      );
    return {
      name,
      sex,
      kind,
      phone: phone ? readPhone(phone, `${at}.phone`) : null,
      answers: readAnswers(fields, answers, at),
      priceMinor: event.feeMinor + (kind?.price_minor ?? 0),
    };
  });
}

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
