import type { getRoomOffer, RoomOffer } from '#common/api/admin-events.ts';
import { sum } from '#common/money/split.ts';
import type { Fresh } from '#src/lib/use-fresh.ts';
import { useAsk } from '#src/staff/use-ask.ts';

export type OfferedRoom = RoomOffer['blocks'][number]['rooms'][number];

export function useRoomOffer(id: string): Fresh<RoomOffer> {
  return useAsk<typeof getRoomOffer>({
    method: 'GET',
    path: 'admin/events/:id/accommodations',
    params: { id },
  });
}

/** Of those rooms that the event has. */
export function occupancyOf(rooms: OfferedRoom[]): { taken: number; beds: number } {
  const own = rooms.filter(({ promised }) => promised);
  return { taken: sum(own.map(({ taken }) => taken)), beds: sum(own.map(({ beds }) => beds)) };
}
