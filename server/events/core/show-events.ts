import { and, asc, eq, exists, inArray, isNull, or, sql, type SQL } from 'drizzle-orm';
import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import type { Availability, ShownEvent } from '#common/events/api/events.ts';
import type { BlockSex } from '#common/events/kinds.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { ancestryOf } from '#server/churches/core/find-church.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { countPlaced, notEnded, refundRuleOf } from './event-store.ts';
import {
  bookings,
  eventActivities,
  eventBeds,
  eventBlocks,
  eventFields,
  eventRooms,
  events,
  type EventRecord,
} from './tables/events.ts';

type Parts = Pick<PlannedEvent, 'fields' | 'activities'>;

export async function readParts(db: Db, ids: string[]): Promise<(id: string) => Parts> {
  const fields = await db
    .select()
    .from(eventFields)
    .where(inArray(eventFields.eventId, ids))
    .orderBy(asc(eventFields.position));
  const activities = await db
    .select()
    .from(eventActivities)
    .where(inArray(eventActivities.eventId, ids))
    .orderBy(
      ...['day', 'start_time', 'title'].map(
        (name) => sql`${eventActivities.terms}->>${name}::text`,
      ),
    );
  const partsOf = <Terms extends object>(
    rows: { id: string; eventId: string; terms: Terms }[],
    id: string,
  ): (Terms & { _id: string; version: string })[] =>
    rows
      .filter(({ eventId }) => eventId === id)
      .map((row) => ({ ...row.terms, _id: row.id, version: versionOf(row.terms) }));
  return (id) => ({ fields: partsOf(fields, id), activities: partsOf(activities, id) });
}

export function outlineEvent(
  event: EventRecord,
  churchName: string,
): Omit<ShownEvent, keyof Parts> {
  const { percent, until } = refundRuleOf(event);
  return {
    _id: event.id,
    name: event.name,
    description: event.description,
    picture_url: event.pictureId && `${API_BASE}/pictures/${event.pictureId}`,
    place: event.place,
    status: event.status,
    cancel_reason: event.cancelReason,
    start_day: event.startDay,
    end_day: event.endDay,
    opens_day: event.opensDay,
    closes_day: event.closesDay,
    time_zone: event.timeZone,
    church: { _id: event.churchId, name: churchName },
    currency: event.currency,
    fee_minor: event.feeMinor,
    refund_percent: percent,
    refund_until: until,
  };
}

export async function showEvents(db: Db, ids: string[]): Promise<ShownEvent[]> {
  const rows = await db
    .select({ event: events, church: churches.name })
    .from(events)
    .innerJoin(churches, eq(churches.id, events.churchId))
    .where(inArray(events.id, ids));
  const partsOf = await readParts(db, ids);
  return rows.map(({ event, church }) => ({
    ...outlineEvent(event, church),
    ...partsOf(event.id),
  }));
}

/** The events that are for everyone, or for a church at or above one of the caller's. */
async function meantFor(db: Db, principal: Principal | undefined): Promise<SQL | undefined> {
  const own = new Set(
    [principal?.user.church, ...(principal?.user.roles ?? []).map((role) => role.church)].flatMap(
      (church) => church?._id ?? [],
    ),
  );
  const lines = await Promise.all([...own].map((id) => ancestryOf(db, id)));
  const above = idsOf(lines.flat());
  return or(isNull(events.audienceId), inArray(events.audienceId, above));
}

const PUBLISHED = eq(events.status, 'published');

export async function offeredListing(
  ctx: LocalContext,
  principal: Principal | undefined,
): Promise<Listing<ShownEvent>> {
  return {
    table: events,
    scope: and(PUBLISHED, await meantFor(ctx.db, principal)),
    filter: notEnded(ctx),
    order: { key: events.startDay, descending: false },
    load: (ids) => showEvents(ctx.db, ids),
  };
}

async function getWhere(db: Db, id: string, where: SQL | undefined): Promise<EventRecord> {
  const [event] = await db
    .select()
    .from(events)
    .where(and(eq(events.id, id), where));
  if (!event) throw new ApiError('event_not_found');
  return event;
}

export async function getOffered(
  db: Db,
  principal: Principal | undefined,
  id: string,
): Promise<EventRecord> {
  return getWhere(db, id, and(PUBLISHED, await meantFor(db, principal)));
}

/** An event's link also opens for those who booked it, and says so once an event that people booked is cancelled. */
export async function getVisible(
  db: Db,
  principal: Principal | undefined,
  id: string,
): Promise<EventRecord> {
  const booked = (by?: SQL): SQL =>
    exists(
      db
        .select({ id: bookings.id })
        .from(bookings)
        .where(and(eq(bookings.eventId, id), by)),
    );
  const announced = or(PUBLISHED, and(eq(events.status, 'cancelled'), booked()));
  return getWhere(
    db,
    id,
    or(
      and(announced, await meantFor(db, principal)),
      principal && booked(eq(bookings.accountId, principal.user._id)),
    ),
  );
}

export async function readAvailability(
  db: Db,
  { id, capacity }: EventRecord,
): Promise<Availability> {
  const free = (sex: BlockSex): SQL<number> =>
    sql`count(*) filter (where ${eventBeds.attendeeId} is null and ${eventBlocks.sex} = ${sex})`;
  const kinds = await db
    .select({
      type: eventRooms.type,
      price_minor: eventRooms.priceMinor,
      male: free('male'),
      female: free('female'),
      any: free('any'),
    })
    .from(eventBeds)
    .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .innerJoin(eventBlocks, eq(eventBlocks.id, eventRooms.blockId))
    .where(eq(eventBeds.eventId, id))
    .groupBy(eventRooms.type, eventRooms.priceMinor)
    .orderBy(asc(eventRooms.priceMinor), asc(eventRooms.type));
  return {
    places_left: capacity && Math.max(capacity - (await countPlaced(db, id)), 0),
    kinds: kinds.map(({ type, price_minor, ...beds }) => ({ type, price_minor, free: beds })),
  };
}
