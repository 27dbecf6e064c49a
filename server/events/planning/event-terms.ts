import { eq } from 'drizzle-orm';
import type { EventFields } from '#common/events/api/admin-events.ts';
import { placeOfCenter } from '#common/events/center-place.ts';
import { MAX_EVENT_DAYS } from '#common/events/limits.ts';
import { daysBetween } from '#common/platform/days.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { releaseLateHolds } from '../bookings/places.ts';
import { countPlaced, refuseWithNames, assertValidPrice } from '../core/event-store.ts';
import { readParts } from '../core/show-events.ts';
import { bookings, eventCenters, type EventRecord } from '../core/tables/events.ts';
import { refuseOverlappingEvents, roomsOfEvent, withdrawRooms } from './reserve-rooms.ts';

type Terms = Omit<
  EventRecord,
  'id' | 'pictureId' | 'status' | 'cancelReason' | 'revision' | 'createdAt'
>;

function refuseDays({
  start_day,
  end_day,
  opens_day,
  closes_day,
  refund_until,
}: EventFields): void {
  if (end_day < start_day) throw new ApiError('end_before_start', { field: 'end_day' });
  if (daysBetween(start_day, end_day) >= MAX_EVENT_DAYS)
    throw new ApiError('event_too_long', { field: 'end_day' });
  if (opens_day && closes_day && closes_day < opens_day)
    throw new ApiError('end_before_start', { field: 'closes_day' });
  for (const [field, day] of Object.entries({ opens_day, closes_day, refund_until }))
    if (day !== null && day > end_day) throw new ApiError('after_event', { field });
}

/** An event that moves from one center to another takes the new one's place, unless it is given a new place too. */
export async function placeAfter(
  db: Db,
  before: EventRecord,
  { center_id: centerId, place = before.place }: Partial<EventFields>,
): Promise<string> {
  if (!centerId || !before.centerId || centerId === before.centerId || place !== before.place)
    return place;
  const [center] = await db.select().from(eventCenters).where(eq(eventCenters.id, centerId));
  return center ? placeOfCenter(center) : place;
}

/** Checks what can be told from the fields alone, and gives them as they are stored. */
export async function readEventTerms(
  db: Db,
  fields: EventFields,
  before?: EventRecord,
): Promise<Terms> {
  refuseDays(fields);
  const { church_id: churchId, center_id: centerId, audience_id: audienceId } = fields;
  const { currency, timeZone } =
    before?.churchId === churchId ? before : await getChurch(db, churchId);
  assertValidPrice(fields.fee_minor, currency, 'fee_minor');
  if (audienceId !== null) await getChurch(db, audienceId, 'audience_id');
  if (centerId !== null) {
    const [center] = await db.select().from(eventCenters).where(eq(eventCenters.id, centerId));
    if (center?.currency !== currency)
      throw new ApiError(center ? 'center_currency' : 'not_found', { field: 'center_id' });
  }
  return {
    name: fields.name,
    description: fields.description,
    place: fields.place,
    centerId,
    startDay: fields.start_day,
    endDay: fields.end_day,
    opensDay: fields.opens_day,
    closesDay: fields.closes_day,
    capacity: fields.capacity,
    feeMinor: fields.fee_minor,
    churchId,
    currency,
    timeZone,
    audienceId,
    refundPercent: fields.refund_percent,
    refundUntil: fields.refund_until,
  };
}

/** Checks a change against the programme, the bookings and the rooms. The event and the rooms are locked. */
export async function refuseConflicts(
  tx: LocalContext,
  before: EventRecord,
  after: Terms,
): Promise<void> {
  const { db } = tx;
  const { id } = before;
  await releaseLateHolds(tx, id);
  const placed = await countPlaced(db, id);
  // An event that is over can no longer be cancelled and refunded.
  if (placed > 0 && after.endDay < before.endDay && after.endDay < todayAt(tx, before))
    throw new ApiError('dates_in_past', { field: 'end_day' });

  const { activities } = (await readParts(db, [id]))(id);
  const titles = (outside: (day: string) => boolean): string[] =>
    activities.filter(({ day }) => outside(day)).map(({ title }) => title);
  refuseWithNames(
    'activities_outside_event',
    'start_day',
    titles((day) => day < after.startDay),
  );
  refuseWithNames(
    'activities_outside_event',
    'end_day',
    titles((day) => day > after.endDay),
  );

  if (placed > (after.capacity ?? Infinity))
    refuseWithNames('capacity_below_booked', 'capacity', [String(placed)]);
  if (
    after.churchId !== before.churchId &&
    (await db.$count(bookings, eq(bookings.eventId, id))) > 0
  )
    throw new ApiError('paid_church_fixed', { field: 'church_id' });

  if (after.centerId !== before.centerId) await withdrawRooms(db, id, undefined, 'center_id');
  const moved = after.startDay === before.startDay ? 'end_day' : 'start_day';
  await refuseOverlappingEvents(db, { ...before, ...after }, await roomsOfEvent(db, id), moved);
}
