import { eq } from 'drizzle-orm';
import type {
  AttendeeRow,
  moveAttendee as moveAttendeeCall,
} from '#common/events/api/event-desk.ts';
import { admits } from '#common/events/kinds.ts';
import { notify } from '#server/identity/core/notify.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { RouteRequest } from '#server/platform/http/route.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { findBooking, noticeOfBooking } from '../bookings/booking-store.ts';
import { freeBedsOf, releaseLateHolds, takeBed } from '../bookings/places.ts';
import { loadRooms } from '../centers/list-centers.ts';
import { lockEvent, auditEventChange, assertNotCancelled } from '../core/event-store.ts';
import { bookings, type EventRecord } from '../core/tables/events.ts';
import { roomsOfEvent } from '../planning/reserve-rooms.ts';
import { getAttendeeRow } from './list-registrations.ts';

/** Puts someone who has no bed into a room, or leaves them without one, and tells their member. */
async function settle(
  tx: LocalContext,
  event: EventRecord,
  person: AttendeeRow,
  roomId: string | null,
  caller: SignedInCaller,
): Promise<void> {
  const { db } = tx;
  const field = 'accommodation_id';
  if (person.status !== 'confirmed') throw new ApiError('not_attending');
  if (roomId !== null) {
    const [room] = await loadRooms(db, [roomId]);
    if (!room || !(await roomsOfEvent(db, event.id)).includes(roomId))
      throw new ApiError('not_found', { field });
    if (!admits(room.block.sex, person.sex)) throw new ApiError('wrong_block', { field });
    if (!(await takeBed(db, event.id, roomId, person._id)))
      throw new ApiError('room_full', { field });
  }
  const booking = await findBooking(db, eq(bookings.id, person.booking._id));
  await notify(tx, booking.accountId, 'bed_changed', noticeOfBooking(event, booking));
  await publishChange(tx, 'events', booking.accountId);
  await auditEventChange(tx, caller, {
    action: 'attendee.moved',
    subjectId: person._id,
    churchId: event.churchId,
    before: { room_id: person.bed?.accommodation_id },
    after: { room_id: roomId },
  });
}

export function moveAttendee(
  ctx: LocalContext,
  { params, body, caller }: RouteRequest<typeof moveAttendeeCall>,
): Promise<AttendeeRow> {
  const { accommodation_id: roomId, swap_with: otherId } = body;
  return inTransaction(ctx, async (tx) => {
    const event = assertNotCancelled(await lockEvent(tx.db, params.id));
    await releaseLateHolds(tx, event.id);
    const person = await getAttendeeRow(tx.db, event.id, params.attendee_id);
    const from = person.bed?.accommodation_id ?? null;
    if (from === roomId) return person;
    const other =
      otherId === undefined
        ? undefined
        : await getAttendeeRow(tx.db, event.id, otherId, 'swap_with');
    if (other && other.bed?.accommodation_id !== roomId)
      throw new ApiError('not_found', { field: 'swap_with' });
    await freeBedsOf(tx.db, other ? [person._id, other._id] : [person._id]);
    await settle(tx, event, person, roomId, caller);
    if (other) await settle(tx, event, other, from, caller);
    return getAttendeeRow(tx.db, event.id, person._id);
  });
}
