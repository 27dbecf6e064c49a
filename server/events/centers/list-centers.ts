import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type {
  Block,
  BlockFields,
  BlockFilters,
  Center,
  CenterFields,
  CenterFilters,
  Room,
  RoomFields,
  RoomFilters,
} from '#common/events/api/event-centers.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import type { Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { equals, hasWords } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { eventBlocks, eventCenters, eventRooms } from '../core/tables/events.ts';

type CenterRecord = typeof eventCenters.$inferSelect;
type BlockRecord = typeof eventBlocks.$inferSelect;
type RoomRecord = typeof eventRooms.$inferSelect;

const centerFieldsOf = ({ name, address, phone, currency }: CenterRecord): CenterFields => ({
  name,
  address,
  phone,
  currency,
});
const blockFieldsOf = ({ name, sex }: BlockRecord): BlockFields => ({ name, sex });
export const roomFieldsOf = ({ name, type, beds, priceMinor }: RoomRecord): RoomFields => ({
  name,
  type,
  beds,
  price_minor: priceMinor,
});

/** Blocks and rooms are allowed or denied with their center. */
function centersFor(principal: Principal): SQL {
  return sql`(select id from ${eventCenters} where ${narrowById(principal, 'EventCenter:CanView', eventCenters.id) ?? sql`true`})`;
}

// In these subqueries `r` is a room and `k` its block.
const ROOMS = sql`event_rooms r join event_blocks k on k.id = r.block_id`;
const sizeOf = (which: SQL): Record<'room_count' | 'bed_count', SQL<number>> => ({
  room_count: sql`(select count(*) from ${ROOMS} where ${which})`,
  bed_count: sql`(select coalesce(sum(r.beds), 0) from ${ROOMS} where ${which})`,
});
const namesOfEvents = (which: SQL): SQL<string[]> =>
  sql`(select coalesce(jsonb_agg(e.name order by e.start_day desc), '[]') from events e where ${which})`;
const usersOf = (which: SQL): SQL<string[]> =>
  namesOfEvents(
    sql`e.id in (select b.event_id from ${ROOMS} join event_beds b on b.room_id = r.id where ${which})`,
  );

export async function loadCenters(db: Db, ids: string[]): Promise<Center[]> {
  const rows = await db
    .select({
      center: eventCenters,
      ...sizeOf(sql`k.center_id = event_centers.id`),
      block_count: sql<number>`(select count(*) from event_blocks k where k.center_id = event_centers.id)`,
      used_by: namesOfEvents(sql`e.center_id = event_centers.id`),
    })
    .from(eventCenters)
    .where(inArray(eventCenters.id, ids));
  return rows.map(({ center, ...counts }) => ({
    _id: center.id,
    ...centerFieldsOf(center),
    ...counts,
    version: versionOf(centerFieldsOf(center)),
  }));
}

export async function loadBlocks(db: Db, ids: string[]): Promise<Block[]> {
  const own = sql`k.id = event_blocks.id`;
  const rows = await db
    .select({
      block: eventBlocks,
      center: { _id: eventCenters.id, name: eventCenters.name },
      ...sizeOf(own),
      used_by: usersOf(own),
    })
    .from(eventBlocks)
    .innerJoin(eventCenters, eq(eventCenters.id, eventBlocks.centerId))
    .where(inArray(eventBlocks.id, ids));
  return rows.map(({ block, ...rest }) => ({
    _id: block.id,
    ...blockFieldsOf(block),
    ...rest,
    version: versionOf(blockFieldsOf(block)),
  }));
}

export async function loadRooms(db: Db, ids: string[]): Promise<Room[]> {
  const rows = await db
    .select({
      room: eventRooms,
      currency: eventCenters.currency,
      block: { _id: eventBlocks.id, name: eventBlocks.name, sex: eventBlocks.sex },
      center: { _id: eventCenters.id, name: eventCenters.name },
      used_by: usersOf(sql`r.id = event_rooms.id`),
    })
    .from(eventRooms)
    .innerJoin(eventBlocks, eq(eventBlocks.id, eventRooms.blockId))
    .innerJoin(eventCenters, eq(eventCenters.id, eventBlocks.centerId))
    .where(inArray(eventRooms.id, ids));
  return rows.map(({ room, ...rest }) => ({
    _id: room.id,
    ...roomFieldsOf(room),
    ...rest,
    version: versionOf(roomFieldsOf(room)),
  }));
}

export function centerListing(
  db: Db,
  principal: Principal,
  { q, sort }: CenterFilters = { sort: 'name' },
): Listing<Center> {
  return {
    table: eventCenters,
    scope: narrowById(principal, 'EventCenter:CanView', eventCenters.id),
    filter: hasWords(sql`${eventCenters.name} || ' ' || ${eventCenters.address}`, q),
    order: { key: foldedText(eventCenters.name), descending: sort.startsWith('-') },
    load: (ids) => loadCenters(db, ids),
  };
}

export function blockListing(
  db: Db,
  principal: Principal,
  { q, sort, center_id, sex }: BlockFilters,
): Listing<Block> {
  return {
    table: eventBlocks,
    scope: sql`${eventBlocks.centerId} in ${centersFor(principal)}`,
    filter: and(
      equals(eventBlocks.centerId, center_id),
      equals(eventBlocks.sex, sex),
      hasWords(eventBlocks.name, q),
    ),
    order: { key: eventBlocks.sortKey, descending: sort.startsWith('-') },
    load: (ids) => loadBlocks(db, ids),
  };
}

export function roomListing(
  db: Db,
  principal: Principal,
  { q, sort, block_id, ...ofBlock }: RoomFilters,
): Listing<Room> {
  const { scope, filter } = blockListing(db, principal, { ...ofBlock, sort: 'name' });
  const blockOfRoom = (column: string): SQL =>
    sql`(select k.${sql.identifier(column)} from event_blocks k where k.id = event_rooms.block_id)`;
  const byName = sql`${blockOfRoom('sort_key')} || ' ' || ${eventRooms.sortKey}`;
  return {
    table: eventRooms,
    scope: inArray(
      eventRooms.blockId,
      db.select({ id: eventBlocks.id }).from(eventBlocks).where(and(scope, filter)),
    ),
    filter: and(
      equals(eventRooms.blockId, block_id),
      hasWords(
        sql`concat_ws(' ', ${eventRooms.name}, ${eventRooms.type}, ${blockOfRoom('name')})`,
        q,
      ),
    ),
    order: sortOrder(sort, { name: byName, beds: eventRooms.beds, price: eventRooms.priceMinor }),
    load: (ids) => loadRooms(db, ids),
  };
}
