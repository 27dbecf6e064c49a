import { and, eq, inArray, not, sql, type SQL } from 'drizzle-orm';
import {
  previewEventMessage,
  sendEventMessage,
  type EventMessage,
} from '#common/events/api/event-desk.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { notifyMany } from '#server/identity/core/notify.ts';
import { addresseeHasDied } from '#server/members/core/may-contact.ts';
import { people } from '#server/members/core/tables/people.ts';
import { numbersOfPeople, type FoundAudience } from '#server/messaging/broadcasts/audience.ts';
import { previewSms, queueBroadcast } from '#server/messaging/broadcasts/start-broadcast.ts';
import { broadcasts } from '#server/messaging/core/tables/broadcasts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { lockKey, onlyRow, type Db } from '#server/platform/db/database.ts';
import type { RouteRequest } from '#server/platform/http/route.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { announceEach } from '#server/platform/live/announce.ts';
import { bookingPath } from '../bookings/booking-store.ts';
import { numbersOfAttendees } from '../bookings/notify-attendees.ts';
import { readEvent, auditEventChange, assertNotCancelled } from '../core/event-store.ts';
import { attendees, bookings, eventMessages, type EventRecord } from '../core/tables/events.ts';

const withTickets = (eventId: string): SQL | undefined =>
  and(eq(bookings.eventId, eventId), eq(bookings.status, 'confirmed'));

/** Each member who booked, and each attendee who was given a number of their own. */
function audienceOf({ id, name, churchId }: EventRecord): FoundAudience {
  const members = numbersOfPeople(
    sql`(select person_id from ${bookings} where ${withTickets(id)})`,
  );
  return {
    name,
    churchId,
    numbers: sql`${members} union all ${numbersOfAttendees(eq(attendees.eventId, id))}`,
  };
}

function bookersOf(db: Db, eventId: string): Promise<{ accountId: string; id: string }[]> {
  return db
    .selectDistinctOn([bookings.accountId], { accountId: bookings.accountId, id: bookings.id })
    .from(bookings)
    .where(and(withTickets(eventId), not(addresseeHasDied({ accountId: bookings.accountId }))));
}

export async function previewMessage(
  ctx: Context,
  eventId: string,
): Promise<CallOutput<typeof previewEventMessage>> {
  const event = await readEvent(ctx.db, eventId);
  return {
    members: (await bookersOf(ctx.db, eventId)).length,
    sms: ctx.config.channels.sms ? await previewSms(ctx, audienceOf(event)) : null,
  };
}

async function loadMessages(db: Db, ids: string[]): Promise<EventMessage[]> {
  const rows = await db
    .select({ message: eventMessages, sender: people.name, sms: broadcasts })
    .from(eventMessages)
    .innerJoin(people, eq(people.id, eventMessages.sentBy))
    .leftJoin(broadcasts, eq(broadcasts.id, eventMessages.id))
    .where(inArray(eventMessages.id, ids));
  return rows.map(({ message: { id, text, notified, sentAt }, sender, sms }) => ({
    _id: id,
    text,
    notified,
    sent_by: sender,
    sent_at: sentAt.toISOString(),
    sms: sms && { recipients: sms.recipients, counts: sms.counts, held_by: sms.heldBy },
  }));
}

export function messageListing(db: Db, eventId: string): Listing<EventMessage> {
  return {
    table: eventMessages,
    scope: eq(eventMessages.eventId, eventId),
    order: { key: eventMessages.sentAt, descending: true },
    load: (ids) => loadMessages(db, ids),
  };
}

export function messageAttendees(
  ctx: LocalContext,
  { params, body, caller }: RouteRequest<typeof sendEventMessage>,
): Promise<EventMessage> {
  const { message_id: id, text } = body;
  return inTransaction(ctx, async (tx) => {
    const { db } = tx;
    const event = assertNotCancelled(await readEvent(db, params.id));
    await lockKey(db, `broadcast:${id}`);
    const [known] = await db.select().from(eventMessages).where(eq(eventMessages.id, id));
    const hasSms = (await db.$count(broadcasts, eq(broadcasts.id, id))) > 0;
    const taken = known
      ? known.text !== text || known.eventId !== event.id || hasSms !== body.by_sms
      : hasSms;
    if (taken) throw new ApiError('broadcast_conflict');
    if (!known) {
      const bookers = await bookersOf(db, event.id);
      if (bookers.length === 0 && !body.by_sms) throw new ApiError('no_recipients');
      await db.insert(eventMessages).values({
        id,
        eventId: event.id,
        text,
        notified: bookers.length,
        sentBy: caller.principal.personId,
        sentAt: tx.clock.now(),
      });
      await notifyMany(
        tx,
        'event_message',
        { event: event.name, text },
        bookers.map((each) => ({ accountId: each.accountId, link: bookingPath(each.id) })),
      );
      await announceEach(
        tx,
        bookers.map(({ accountId }) => ({ topic: 'events', to: accountId })),
      );
      if (body.by_sms)
        await queueBroadcast(
          tx,
          { id, message: text, audience: { audience: 'event', staff_only: false } },
          audienceOf(event),
          caller,
        );
      await auditEventChange(tx, caller, {
        action: 'event_message.sent',
        subjectId: event.id,
        churchId: event.churchId,
        after: { name: event.name, recipients: bookers.length, by_sms: body.by_sms },
      });
    }
    return onlyRow(await loadMessages(db, [id]));
  });
}
