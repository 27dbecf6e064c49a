import type { BedKind } from '#common/events/api/events.ts';
import { admits, isSameKind, type BlockSex, type Sex } from '#common/events/kinds.ts';

export interface FreeRoom extends BedKind {
  id: string;
  block: BlockSex;
  free: number;
  /** Who already sleeps there, from other bookings. */
  strangers: Sex[];
}

interface Sleeper {
  sex: Sex;
  kind: BedKind;
}

function compare(a: number[], b: number[]): number {
  return (
    a.map((value, index) => value - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0
  );
}

/**
 * A room for each of a party, or null if they do not all fit. Blocks for one sex fill first, so a
 * party fits whenever it can. Then it keeps strangers of the other sex apart, and the party together.
 * With `anyKind`, someone whose kind has run out gets the nearest in price.
 */
export function chooseRooms(
  offered: readonly FreeRoom[],
  party: readonly Sleeper[],
  anyKind = false,
): string[] | null {
  const rooms = offered.map((room) => ({ ...room, ours: 0 }));
  const chosen: string[] = [];
  for (const [index, { sex, kind }] of party.entries()) {
    const costOf = (room: (typeof rooms)[number]): number[] => {
      const companions = party
        .slice(index)
        .filter((each) => isSameKind(each.kind, kind) && admits(room.block, each.sex));
      return [
        Number(!isSameKind(room, kind)),
        Math.abs(room.price_minor - kind.price_minor),
        Number(room.block === 'any'),
        Number(room.strangers.some((each) => each !== sex)),
        Number(room.ours === 0),
        Number(room.strangers.length > 0 && companions.some((each) => each.sex !== sex)),
        Number(room.free < companions.length),
        Number(room.strangers.length === 0),
      ];
    };
    const [best] = rooms
      .filter(
        (room) => room.free > 0 && admits(room.block, sex) && (anyKind || isSameKind(room, kind)),
      )
      .map((room) => ({ room, cost: costOf(room) }))
      .sort((a, b) => compare(a.cost, b.cost));
    if (!best) return null;
    best.room.free -= 1;
    best.room.ours += 1;
    chosen.push(best.room.id);
  }
  return chosen;
}
