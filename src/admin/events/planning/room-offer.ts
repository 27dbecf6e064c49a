import { getRoomOffer, type RoomOffer } from '#common/events/api/admin-events.ts';
import { sum } from '#common/platform/money/split.ts';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export type OfferedRoom = RoomOffer['blocks'][number]['rooms'][number];

export function useRoomOffer(id: string): QueryState<RoomOffer> {
  return useStaffQuery({ call: getRoomOffer, params: { id } });
}

/** Of those rooms that the event has. */
export function occupancyOf(rooms: OfferedRoom[]): { taken: number; beds: number } {
  const own = rooms.filter(({ promised }) => promised);
  return { taken: sum(own.map(({ taken }) => taken)), beds: sum(own.map(({ beds }) => beds)) };
}
