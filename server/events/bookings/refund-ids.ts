import { sum } from '#common/platform/money/split.ts';
import { uuidFor, type Ids } from '#server/platform/ids.ts';

// A refund's id is all that the gateway keeps of it for us. So the id of a booking's refund says who
// has been cancelled, and a restore that brings the refund back can void their tickets again.
// It is eight random digits, a check of the rest, and a bit for each position in the party.

function withCheck(bookingId: string, random: string, bits: string): string {
  return random + uuidFor('booking refund', bookingId, random, bits).slice(8, -8) + bits;
}

export function newRefundId(ids: Ids, bookingId: string, cancelledPositions: number[]): string {
  const bits = sum(cancelledPositions.map((position) => 2 ** position));
  return withCheck(bookingId, ids.uuid().slice(-8), bits.toString(16).padStart(8, '0'));
}

/** False for any other id, such as that of a refund from the gateway's dashboard. */
export function namesAsCancelled(refundId: string, bookingId: string, position: number): boolean {
  const bits = refundId.slice(-8);
  return (
    refundId === withCheck(bookingId, refundId.slice(0, 8), bits) &&
    Math.floor(Number.parseInt(bits, 16) / 2 ** position) % 2 === 1
  );
}
