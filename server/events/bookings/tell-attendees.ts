import { and, eq, inArray, sql } from 'drizzle-orm';
import { toSmsText } from '#common/messaging/sms.ts';
import { formatDay } from '#common/platform/days.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { countAudience } from '#server/messaging/broadcasts/audience.ts';
import { queueBroadcast } from '#server/messaging/broadcasts/start-broadcast.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { attendees, eventMessages, type EventRecord } from '../core/tables/events.ts';
import { numbersOfAttendees } from './attendee-numbers.ts';

/**
 * Sends news as a bulk SMS, in the organiser's language, to those with a ticket and a number of
 * their own. Whoever booked gets a notice of their own. Call it while the tickets still stand.
 */
export async function tellAttendees(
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
