import { and, eq, ne } from 'drizzle-orm';
import type { Room, RoomFields } from '#common/events/api/event-centers.ts';
import { roomNames, sortKeyOf } from '#common/events/room-names.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { releaseLateHolds } from '../bookings/places.ts';
import {
  readEvent,
  auditEventChange,
  refuseWithNames,
  assertValidPrice,
} from '../core/event-store.ts';
import { eventBeds, eventRooms } from '../core/tables/events.ts';
import {
  getEditable,
  lockEventsIn,
  refuseTakenNames,
  withRoomsLock,
  type Changes,
} from './change-centers.ts';
import { loadBlocks, loadCenters, loadRooms } from './list-centers.ts';

export function addRooms(
  ctx: LocalContext,
  { block_id: blockId, count, ...fields }: RoomFields & { block_id: string; count: number },
  caller: SignedInCaller,
): Promise<Room> {
  return withRoomsLock(ctx, async (tx) => {
    const { db } = tx;
    const { type, beds, price_minor: priceMinor } = fields;
    const { center } = getEditable(await loadBlocks(db, [blockId]), caller, 'block_id');
    const { currency } = onlyRow(await loadCenters(db, [center._id]));
    assertValidPrice(priceMinor, currency, 'price_minor');
    const names = roomNames(fields.name, count);
    refuseTakenNames(
      names,
      await db.select().from(eventRooms).where(eq(eventRooms.blockId, blockId)),
    );
    const rows = names.map((name) => ({
      id: tx.ids.uuid(),
      blockId,
      name,
      sortKey: sortKeyOf(name),
      type,
      beds,
      priceMinor,
    }));
    await db.insert(eventRooms).values(rows);
    const { id } = onlyRow(rows);
    const name = [...new Set([names[0], names.at(-1)])].join(' – ');
    await auditEventChange(tx, caller, {
      action: 'event_room.added',
      subjectId: id,
      after: { ...fields, name, count, currency, block_id: blockId },
    });
    return onlyRow(await loadRooms(db, [id]));
  });
}

/** Events to come get the room's new size. Past ones keep the beds that they had. */
async function resize(tx: LocalContext, roomId: string, beds: number): Promise<void> {
  const { db } = tx;
  for (const eventId of await lockEventsIn(tx, eq(eventRooms.id, roomId))) {
    await releaseLateHolds(tx, eventId);
    const own = and(eq(eventBeds.eventId, eventId), eq(eventBeds.roomId, roomId));
    const sleepers = (await db.delete(eventBeds).where(own).returning()).flatMap(
      ({ attendeeId }) => attendeeId ?? [],
    );
    if (sleepers.length > beds)
      refuseWithNames('beds_below_booked', 'beds', [
        `${(await readEvent(db, eventId)).name}: ${sleepers.length}`,
      ]);
    await db.insert(eventBeds).values(
      Array.from({ length: beds }, (_, index) => ({
        eventId,
        roomId,
        number: index + 1,
        attendeeId: sleepers[index],
      })),
    );
  }
}

export function editRoom(
  ctx: LocalContext,
  id: string,
  { version, ...changes }: Changes<RoomFields>,
  caller: SignedInCaller,
): Promise<Room> {
  return withRoomsLock(ctx, async (tx) => {
    const { db } = tx;
    const room = getEditable(await loadRooms(db, [id]), caller);
    const { currency } = room;
    const before = {
      name: room.name,
      type: room.type,
      beds: room.beds,
      price_minor: room.price_minor,
    };
    assertVersion(version, before);
    const after = { ...before, ...changes };
    const { name, type, beds, price_minor: priceMinor } = after;
    assertValidPrice(priceMinor, currency, 'price_minor');
    refuseTakenNames(
      [name],
      await db
        .select()
        .from(eventRooms)
        .where(and(eq(eventRooms.blockId, room.block._id), ne(eventRooms.id, id))),
    );
    if (beds !== before.beds) await resize(tx, id, beds);
    await db
      .update(eventRooms)
      .set({ name, sortKey: sortKeyOf(name), type, beds, priceMinor })
      .where(eq(eventRooms.id, id));
    await auditEventChange(tx, caller, {
      action: 'event_room.changed',
      subjectId: id,
      before: { ...before, currency },
      after: { ...after, currency },
    });
    return onlyRow(await loadRooms(db, [id]));
  });
}
