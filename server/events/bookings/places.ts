import { and, asc, eq, gt, inArray, isNotNull, isNull, lte, or, sql, type SQL } from 'drizzle-orm';
import type { Sex } from '#common/events/kinds.ts';
import { HOLD_MS } from '#common/events/limits.ts';
import { addMs } from '#common/platform/durations.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import { attemptsOf } from '#server/payments/core/payment-store.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { countPlaced, readEvent } from '../core/event-store.ts';
import {
  attendees,
  bookings,
  eventBeds,
  eventBlocks,
  eventRooms,
  type Attendee,
  type Booking,
  type EventRecord,
} from '../core/tables/events.ts';
import {
  activeAttendeesOf,
  confirmBooking,
  flagUnplaced,
  setBookingStatus,
  updateBooking,
} from './booking-store.ts';
import { chooseRooms, type FreeRoom } from './choose-beds.ts';

// Everything here runs under the event's lock.

/** The bookings that `releaseLateHolds` has work for, at one event or at any. */
export function hasLateHold({ clock }: LocalContext, eventId?: string): SQL | undefined {
  // With the events listed, each half can use an index.
  const atEvent = eventId
    ? eq(bookings.eventId, eventId)
    : sql`${bookings.eventId} = any(array(select id from events))`;
  return or(
    and(
      eventId ? atEvent : undefined,
      eq(bookings.status, 'held'),
      lte(bookings.holdUntil, clock.now()),
    ),
    and(atEvent, eq(bookings.status, 'unplaced'), isNotNull(bookings.holdUntil)),
  );
}

function awaitsRecovery({ status, holdUntil }: Booking): boolean {
  return status === 'unplaced' && holdUntil !== null;
}

/** While rows may be missing, nobody knows which places are free, or what a booking has had back. */
export async function assertNotRecovering(db: Db, booking: Booking): Promise<void> {
  if (awaitsRecovery(booking) || (await isRecovering(db))) throw new ApiError('unavailable');
}

export function competesForRoom({ capacity }: EventRecord, party: Attendee[]): boolean {
  return capacity !== null || party.some(({ kind }) => kind !== null);
}

export async function freeBedsOf(db: Db, attendeeIds: string[]): Promise<void> {
  await db
    .update(eventBeds)
    .set({ attendeeId: null })
    .where(inArray(eventBeds.attendeeId, attendeeIds));
}

/** Gives false if the room has no free bed. */
export async function takeBed(
  db: Db,
  eventId: string,
  roomId: string,
  attendeeId: string,
): Promise<boolean> {
  const inRoom = and(eq(eventBeds.eventId, eventId), eq(eventBeds.roomId, roomId));
  const first = db
    .select({ number: eventBeds.number })
    .from(eventBeds)
    .where(and(inRoom, isNull(eventBeds.attendeeId)))
    .orderBy(asc(eventBeds.number))
    .limit(1);
  return (
    (
      await db
        .update(eventBeds)
        .set({ attendeeId })
        .where(and(inRoom, inArray(eventBeds.number, first)))
        .returning()
    ).length > 0
  );
}

/**
 * An event's places are free again from the moment that a hold ends, whether or not the sweeper has been by.
 * Those who have paid and waited for a recovery to end get them first.
 */
export async function releaseLateHolds(tx: LocalContext, eventId: string): Promise<void> {
  const late = await tx.db.select().from(bookings).where(hasLateHold(tx, eventId));
  for (const booking of late.filter((each) => !awaitsRecovery(each))) {
    const party = await setBookingStatus(tx, booking, 'expired');
    await freeBedsOf(tx.db, idsOf(party));
    await recordAudit(tx, { action: 'booking.lapsed', subjectId: booking.id });
  }
  const waiting = late.filter(awaitsRecovery);
  if (waiting.length > 0 && !(await isRecovering(tx.db))) await seatInTurn(tx, eventId, waiting);
}

function readFreeRooms(db: Db, eventId: string): Promise<FreeRoom[]> {
  const free = sql<number>`count(*) filter (where ${eventBeds.attendeeId} is null)`;
  return db
    .select({
      id: eventRooms.id,
      type: eventRooms.type,
      price_minor: eventRooms.priceMinor,
      block: eventBlocks.sex,
      free,
      strangers: sql<
        Sex[]
      >`coalesce(jsonb_agg(distinct ${attendees.sex}) filter (where ${attendees.id} is not null), '[]')`,
    })
    .from(eventBeds)
    .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .innerJoin(eventBlocks, eq(eventBlocks.id, eventRooms.blockId))
    .leftJoin(attendees, eq(attendees.id, eventBeds.attendeeId))
    .where(eq(eventBeds.eventId, eventId))
    .groupBy(eventRooms.id, eventBlocks.id)
    .having(gt(free, 0))
    .orderBy(asc(eventBlocks.sortKey), asc(eventRooms.sortKey));
}

/**
 * Finds places and beds for all of a party that has none, or for nobody, and then says what is
 * lacking. The caller must go on to make the booking held or confirmed.
 */
export async function placeParty(
  db: Db,
  event: EventRecord,
  party: Attendee[],
  anyKind = false,
): Promise<'event_full' | 'no_beds' | undefined> {
  if (event.capacity !== null && (await countPlaced(db, event.id)) + party.length > event.capacity)
    return 'event_full';
  const sleepers = party.flatMap(({ id, sex, kind }) => (kind ? { id, sex, kind } : []));
  if (sleepers.length === 0) return undefined;
  const roomIds = chooseRooms(await readFreeRooms(db, event.id), sleepers, anyKind);
  if (!roomIds) return 'no_beds';
  for (const [index, { id }] of sleepers.entries())
    await takeBed(db, event.id, roomIds[index] ?? '', id);
  return undefined;
}

/** When its money came, and whether its places were still held then. Each attempt begins a hold. */
async function readPaying(db: Db, { id }: Booking): Promise<{ paidAt: Date; late: boolean }> {
  const all = await attemptsOf(db, id);
  const paidAt = all.find(({ state }) => state === 'paid')?.paidAt ?? new Date(0);
  const held = all.some(
    ({ sentAt }) => sentAt && sentAt <= paidAt && paidAt <= addMs(sentAt, HOLD_MS),
  );
  return { paidAt, late: !held };
}

/**
 * Finds places for a party that has paid and holds none, or else flags it. A recovery brings bookings back in
 * any order, and cancellations last. So during one, a party that paid late or finds no room waits for its end.
 */
export async function seatPaidParty(
  tx: LocalContext,
  event: EventRecord,
  booking: Booking,
): Promise<void> {
  const { db } = tx;
  if (todayAt(tx, event) > event.endDay) return flagUnplaced(tx, event, booking);
  const party = await activeAttendeesOf(db, booking);
  const mayWait = competesForRoom(event, party) && (await isRecovering(db));
  const givesWay = mayWait && (await readPaying(db, booking)).late;
  if (!givesWay && !(await placeParty(db, event, party))) return confirmBooking(tx, event, booking);
  if (!mayWait) return flagUnplaced(tx, event, booking);
  await setBookingStatus(tx, booking, 'unplaced');
  await updateBooking(tx, booking, { holdUntil: tx.clock.now() });
}

/** Those who paid while their places were held come first, and then the rest as they paid. */
async function seatInTurn(tx: LocalContext, eventId: string, waiting: Booking[]): Promise<void> {
  const event = await readEvent(tx.db, eventId);
  if (event.status === 'cancelled') return;
  const line = await Promise.all(
    waiting.map(async (booking) => ({ booking, ...(await readPaying(tx.db, booking)) })),
  );
  line.sort((a, b) => Number(a.late) - Number(b.late) || a.paidAt.getTime() - b.paidAt.getTime());
  for (const { booking } of line) await seatPaidParty(tx, event, booking);
}
