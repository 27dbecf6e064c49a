import { and, eq, gt, inArray, ne, notInArray, or, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type {
  EventFields,
  EventFilters,
  EventRow,
  PlannedEvent,
} from '#common/events/api/admin-events.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { equals, hasWords, assertDateOrder, withinDays } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { NEEDS_ATTENTION } from '../bookings/booking-store.ts';
import { HAS_PLACE, readEvent } from '../core/event-store.ts';
import { outlineEvent, readAvailability, readParts } from '../core/show-events.ts';
import {
  attendees,
  bookings,
  eventCenters,
  events,
  type EventRecord,
} from '../core/tables/events.ts';

export function eventFieldsOf(event: EventRecord): EventFields {
  return {
    name: event.name,
    description: event.description,
    place: event.place,
    center_id: event.centerId,
    start_day: event.startDay,
    end_day: event.endDay,
    opens_day: event.opensDay,
    closes_day: event.closesDay,
    capacity: event.capacity,
    fee_minor: event.feeMinor,
    church_id: event.churchId,
    audience_id: event.audienceId,
    refund_percent: event.refundPercent,
    refund_until: event.refundUntil,
  };
}

async function loadEventRows(db: Db, ids: string[]): Promise<EventRow[]> {
  const audience = alias(churches, 'audience');
  const rows = await db
    .select({
      event: events,
      church: churches.name,
      center: { _id: eventCenters.id, name: eventCenters.name },
      audience: { _id: audience.id, name: audience.name },
      booked_count: db.$count(attendees, and(eq(attendees.eventId, events.id), HAS_PLACE)),
    })
    .from(events)
    .innerJoin(churches, eq(churches.id, events.churchId))
    .leftJoin(audience, eq(audience.id, events.audienceId))
    .leftJoin(eventCenters, eq(eventCenters.id, events.centerId))
    .where(inArray(events.id, ids));
  return rows.map(({ event, church, ...rest }) => ({
    ...outlineEvent(event, church),
    ...rest,
    capacity: event.capacity,
  }));
}

/** Even an unpaid booking's money may still come. */
export async function isRemovable(db: Db, id: string): Promise<boolean> {
  const lasting = or(gt(bookings.totalMinor, 0), ne(bookings.status, 'cancelled'));
  return (await db.$count(bookings, and(eq(bookings.eventId, id), lasting))) === 0;
}

export async function showPlanned(db: Db, id: string): Promise<PlannedEvent> {
  const event = await readEvent(db, id);
  return {
    ...onlyRow(await loadEventRows(db, [id])),
    ...(await readParts(db, [id]))(id),
    removable: await isRemovable(db, id),
    refund_until_chosen: event.refundUntil !== null,
    availability: await readAvailability(db, event),
    version: versionOf(eventFieldsOf(event)),
  };
}

export function eventListing(
  db: Db,
  principal: Principal,
  filters: EventFilters,
): Listing<EventRow> {
  const { q, status, center_id, attention, from, to, sort } = filters;
  assertDateOrder(filters);
  const troubled = db.select({ id: bookings.eventId }).from(bookings).where(NEEDS_ATTENTION);
  return {
    table: events,
    scope: narrowById(principal, 'Event:CanView', events.id),
    filter: and(
      withinDays(events.endDay, { from }),
      withinDays(events.startDay, { to }),
      equals(events.status, status),
      equals(events.centerId, center_id),
      attention === undefined ? undefined : (attention ? inArray : notInArray)(events.id, troubled),
      hasWords(sql`${events.name} || ' ' || ${events.place}`, q),
    ),
    order: sortOrder(sort, { name: foldedText(events.name), date: events.startDay }),
    load: (ids) => loadEventRows(db, ids),
  };
}
