import { and, asc, eq, gt, inArray, isNull, lte, sql } from 'drizzle-orm';
import type { Sex } from '#common/events/kinds.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { countPlaced } from '../core/event-store.ts';
import {
  attendees,
  bookings,
  eventBeds,
  eventBlocks,
  eventRooms,
  type Attendee,
  type EventRecord,
} from '../core/tables/events.ts';
import { setBookingStatus } from './booking-store.ts';
import { chooseRooms, type FreeRoom } from './choose-beds.ts';

// Everything here runs under the event's lock.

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

/** An event's places are free again from the moment that a hold ends, whether or not the sweeper has been by. */
export async function releaseLateHolds(tx: LocalContext, eventId: string): Promise<void> {
  const late = await tx.db
    .select()
    .from(bookings)
    .where(
      and(
        eq(bookings.eventId, eventId),
        eq(bookings.status, 'held'),
        lte(bookings.holdUntil, tx.clock.now()),
      ),
    );
  for (const booking of late) {
    const party = await setBookingStatus(tx, booking, 'expired');
    await freeBedsOf(tx.db, idsOf(party));
    await recordAudit(tx, { action: 'booking.lapsed', subjectId: booking.id });
  }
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
