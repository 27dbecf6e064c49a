import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { toSmsText } from '#common/messaging/sms.ts';
import { formatDay } from '#common/platform/days.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { personHasDied } from '#server/members/core/may-contact.ts';
import { countAudience } from '#server/messaging/broadcasts/audience.ts';
import { queueBroadcast } from '#server/messaging/broadcasts/start-broadcast.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { attendees, eventMessages, type EventRecord } from '../core/tables/events.ts';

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

/**
 * Sends news as a bulk SMS, in the organiser's language, to those with a ticket and a number of
 * their own. Whoever booked gets a notice of their own. Call it while the tickets still stand.
 */
export async function notifyAttendees(
  tx: LocalContext,
  event: EventRecord,
  news: 'event_cancelled' | 'event_changed' | 'place_cancelled',
  caller: SignedInCaller,
  attendeeIds?: string[],
): Promise<void> {
  const { name, churchId } = event;
  const numbers = numbersOfAttendees(
    and(
      eq(attendees.eventId, event.id),
      attendeeIds && inArray(attendees.id, attendeeIds),
      sql`${attendees.phone} <> coalesce(${accounts.phone}, '')`,
    ),
  );
  const audience = { name, churchId, numbers };
  if (!tx.config.channels.sms || (await countAudience(tx.db, audience)).recipients === 0) return;

  const id = tx.ids.uuid();
  const text = toSmsText(
    translatorFor(caller.language)(`planning.news.${news}`, {
      event: name,
      place: event.place,
      date: formatDay(event.startDay),
      last: formatDay(event.endDay),
      reason: event.cancelReason ?? '',
    }),
  );
  await tx.db.insert(eventMessages).values({
    id,
    eventId: event.id,
    text,
    notified: 0,
    sentBy: caller.principal.personId,
    sentAt: tx.clock.now(),
  });
  await queueBroadcast(
    tx,
    { id, message: text, audience: { audience: 'event', staff_only: false } },
    audience,
    caller,
  );
}
