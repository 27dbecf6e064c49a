import { getRoomOffer, type RoomOffer } from '#common/events/api/admin-events.ts';
import { sum } from '#common/platform/money/split.ts';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

type OfferedBlock = RoomOffer['blocks'][number];
export type OfferedRoom = OfferedBlock['rooms'][number];

export function useRoomOffer(id: string): QueryState<RoomOffer> {
  return useStaffQuery({ call: getRoomOffer, params: { id } });
}

/** The blocks where the event has beds, with how many it has and how many are taken. */
export function blocksWithOccupancy(
  blocks: OfferedBlock[],
): (OfferedBlock & { taken: number; beds: number })[] {
  return blocks.flatMap((block) => {
    const own = block.rooms.filter(({ promised }) => promised);
    const beds = sum(own.map((room) => room.beds));
    return beds > 0 ? { ...block, beds, taken: sum(own.map((room) => room.taken)) } : [];
  });
}
