import { eq } from 'drizzle-orm';
import type { BookingDetail } from '#common/events/api/event-desk.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { followRefundsOf } from '#server/payments/refunds/follow-refund.ts';
import { assertNotDisputed } from '#server/payments/refunds/request-refund.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import {
  confirmBooking,
  findBooking,
  lockBooking,
  activeAttendeesOf,
  notifyOfCancellation,
  type LockedBooking,
} from '../bookings/booking-store.ts';
import {
  cancelAttendees,
  reserveOwedRefund,
  rulePercentOf,
  waiveKept,
} from '../bookings/cancel-booking.ts';
import { notifyAttendees } from '../bookings/notify-attendees.ts';
import { assertNotRecovering, placeParty, releaseLateHolds } from '../bookings/places.ts';
import { assertNotCancelled } from '../core/event-store.ts';
import { bookings } from '../core/tables/events.ts';
import { explainBooking } from './list-registrations.ts';

interface Deciding {
  params: { id: string; booking_id: string };
  caller: SignedInCaller;
}

async function decide(
  ctx: PaymentContext,
  { params }: Deciding,
  work: (tx: PaymentTx, locked: LockedBooking) => Promise<void>,
): Promise<BookingDetail> {
  const { id } = await findBooking(
    ctx.db,
    eq(bookings.id, params.booking_id),
    eq(bookings.eventId, params.id),
  );
  await inTransaction(ctx, async (tx) => {
    const locked = await lockBooking(tx.db, id);
    await assertNotRecovering(tx.db, locked.booking);
    await work(tx, locked);
  });
  await followRefundsOf(ctx, id);
  return explainBooking(ctx, params.id, id);
}

export function cancelForMember(
  ctx: PaymentContext,
  request: Deciding & { body: { attendee_ids?: string[]; refund: 'full' | 'by_rule' } },
): Promise<BookingDetail> {
  const { body, caller } = request;
  return decide(ctx, request, async (tx, locked) => {
    const { event, booking } = locked;
    const percent = body.refund === 'full' ? 100 : rulePercentOf(tx, event, booking);
    const own = idsOf(await activeAttendeesOf(tx.db, booking));
    const going = own.filter((id) => body.attendee_ids?.includes(id) ?? true);
    if (event.status !== 'cancelled')
      await notifyAttendees(tx, event, 'place_cancelled', caller, going);
    const refundMinor = await cancelAttendees(tx, locked, {
      attendeeIds: body.attendee_ids,
      percent,
      caller,
    });
    if (refundMinor !== undefined) await notifyOfCancellation(tx, locked, refundMinor);
  });
}

export function resendRefund(
  ctx: PaymentContext,
  request: Deciding & { body?: { kept?: boolean } | null },
): Promise<BookingDetail> {
  return decide(ctx, request, async (tx, { booking }) => {
    await assertNotDisputed(tx.db, booking.id);
    if (request.body?.kept) await waiveKept(tx, booking);
    if (!(await reserveOwedRefund(tx, booking.id, request.caller)))
      throw new ApiError('nothing_owed');
  });
}

export function placeLateBooking(ctx: PaymentContext, request: Deciding): Promise<BookingDetail> {
  return decide(ctx, request, async (tx, { event, booking }) => {
    if (booking.status === 'confirmed') return;
    if (booking.status !== 'unplaced') throw new ApiError('already_resolved');
    await releaseLateHolds(tx, assertNotCancelled(event).id);
    const lacking = await placeParty(tx.db, event, await activeAttendeesOf(tx.db, booking), true);
    if (lacking) throw new ApiError(lacking);
    await confirmBooking(tx, event, booking, request.caller);
  });
}
