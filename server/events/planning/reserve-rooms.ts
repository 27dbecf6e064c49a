import {
  and,
  asc,
  count,
  eq,
  gte,
  inArray,
  isNotNull,
  lte,
  ne,
  notInArray,
  sql,
} from 'drizzle-orm';
import type { RoomOffer } from '#common/events/api/admin-events.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { releaseLateHolds } from '../bookings/places.ts';
import { withRoomsLock } from '../centers/change-centers.ts';
import { roomFieldsOf } from '../centers/list-centers.ts';
import {
  lockEvent,
  auditEventChange,
  assertNotCancelled,
  refuseWithNames,
} from '../core/event-store.ts';
import {
  eventBeds,
  eventBlocks,
  eventRooms,
  events,
  type EventRecord,
} from '../core/tables/events.ts';
import type { Planner } from './change-parts.ts';

export async function roomsOfEvent(db: Db, eventId: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ id: eventBeds.roomId })
    .from(eventBeds)
    .where(eq(eventBeds.eventId, eventId))
    .orderBy(asc(eventBeds.roomId));
  return idsOf(rows);
}

/** The rooms that other events have on any of an event's days, first and last included. */
function rivalsOf(
  db: Db,
  { id, startDay, endDay }: EventRecord,
): Promise<{ roomId: string; room: string; event: string }[]> {
  return db
    .selectDistinct({ roomId: eventBeds.roomId, room: eventRooms.name, event: events.name })
    .from(events)
    .innerJoin(eventBeds, eq(eventBeds.eventId, events.id))
    .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .where(
      and(
        ne(events.id, id),
        ne(events.status, 'cancelled'),
        lte(events.startDay, endDay),
        gte(events.endDay, startDay),
      ),
    );
}

export async function refuseOverlappingEvents(
  db: Db,
  event: EventRecord,
  roomIds: string[],
  field: string,
): Promise<void> {
  const wanted = new Set(roomIds);
  const clashes = (await rivalsOf(db, event)).filter(({ roomId }) => wanted.has(roomId));
  refuseWithNames(
    'room_promised',
    field,
    clashes.map((each) => `${each.room}: ${each.event}`),
  );
}

/** Takes from an event every room but those that it keeps. */
export async function withdrawRooms(
  db: Db,
  eventId: string,
  kept: string[] | undefined,
  field: string,
): Promise<void> {
  const going = and(eq(eventBeds.eventId, eventId), notInArray(eventBeds.roomId, kept ?? []));
  const occupied = await db
    .selectDistinct({ name: eventRooms.name })
    .from(eventBeds)
    .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .where(and(going, isNotNull(eventBeds.attendeeId)));
  refuseWithNames(
    'room_occupied',
    field,
    occupied.map(({ name }) => name),
  );
  await db.delete(eventBeds).where(going);
}

export async function showRoomOffer(db: Db, event: EventRecord): Promise<RoomOffer> {
  const rows = await db
    .select({
      block: eventBlocks,
      room: eventRooms,
      promised: count(eventBeds.number),
      taken: count(eventBeds.attendeeId),
    })
    .from(eventBlocks)
    .innerJoin(eventRooms, eq(eventRooms.blockId, eventBlocks.id))
    .leftJoin(eventBeds, and(eq(eventBeds.roomId, eventRooms.id), eq(eventBeds.eventId, event.id)))
    .where(event.centerId === null ? sql`false` : eq(eventBlocks.centerId, event.centerId))
    .groupBy(eventBlocks.id, eventRooms.id)
    .orderBy(asc(eventBlocks.sortKey), asc(eventRooms.sortKey));
  const rivals = new Map((await rivalsOf(db, event)).map((each) => [each.roomId, each.event]));
  return {
    blocks: [...groupBy(rows, ({ block }) => block.id).values()].map((rooms) => {
      const { id, name, sex } = onlyRow(rooms).block;
      return {
        _id: id,
        name,
        sex,
        rooms: rooms.map(({ room, promised, taken }) => ({
          _id: room.id,
          ...roomFieldsOf(room),
          beds: promised || room.beds,
          promised: promised > 0,
          taken,
          other_event: rivals.get(room.id) ?? null,
        })),
      };
    }),
    version: versionOf(await roomsOfEvent(db, event.id)),
  };
}

export function reserveRooms(
  ctx: LocalContext,
  { eventId, caller }: Planner,
  roomIds: string[],
  version: string,
): Promise<RoomOffer> {
  const field = 'accommodation_ids';
  return withRoomsLock(ctx, async (tx) => {
    const { db } = tx;
    const event = assertNotCancelled(await lockEvent(db, eventId));
    const before = await roomsOfEvent(db, eventId);
    assertVersion(version, before);
    const atCenter = new Set(
      (await showRoomOffer(db, event)).blocks.flatMap(({ rooms }) => rooms.map(({ _id }) => _id)),
    );
    if (!roomIds.every((id) => atCenter.has(id))) throw new ApiError('other_center', { field });
    await refuseOverlappingEvents(db, event, roomIds, field);
    await releaseLateHolds(tx, eventId);
    await withdrawRooms(db, eventId, roomIds, field);
    const had = new Set(before);
    await db.execute(sql`
      insert into event_beds (event_id, room_id, number)
      select ${eventId}::uuid, id, generate_series(1, beds) from ${eventRooms} where ${inArray(
        eventRooms.id,
        roomIds.filter((id) => !had.has(id)),
      )}`);
    await auditEventChange(tx, caller, {
      action: 'event.rooms_changed',
      subjectId: eventId,
      churchId: event.churchId,
      before: { name: event.name, rooms: before.length },
      after: { name: event.name, rooms: new Set(roomIds).size },
    });
    return showRoomOffer(db, event);
  });
}
