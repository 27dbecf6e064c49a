import { sql, type SQL } from 'drizzle-orm';
import { personHasDied } from '#server/members/core/may-contact.ts';

/**
 * The numbers that were given for some attendees, as an audience takes them. `which` may name
 * `attendees` and the booker's `accounts`. An attendee with the booker's name is the booker.
 */
export function numbersOfAttendees(which: SQL | undefined): SQL {
  return sql`select booker.id, null::text as proved_phone, attendees.phone, null::text as other_phone
    from attendees
    join bookings on bookings.id = attendees.booking_id
    join accounts on accounts.id = bookings.account_id
    left join people booker on booker.id = accounts.person_id and lower(booker.name) = lower(attendees.name)
    where ${which} and attendees.status = 'confirmed' and attendees.phone is not null
      and not ${personHasDied(sql`booker.id`)}`;
}
