import { eq, sql } from 'drizzle-orm';
import { OWED_MINOR } from '#server/events/bookings/booking-store.ts';
import { bookings } from '#server/events/core/tables/events.ts';
import {
  cancelForMember,
  placeLateBooking,
  resendRefund,
} from '#server/events/desk/decide-booking.ts';
import { cancelEvent } from '#server/events/planning/change-events.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { Booker } from './bookers.ts';
import type { Gathering } from './events.ts';
import { sendRequest } from './send-request.ts';
import type { Stage } from './stage.ts';

export async function callOffEvent(
  stage: Stage,
  caller: SignedInCaller,
  event: Gathering,
): Promise<void> {
  event.calledOff = true;
  stage.count('event cancelled');
  await sendRequest(stage, 'cancel an event', () =>
    cancelEvent(stage.ctx, event.id, 'A flood', caller),
  );
}

/** Finds room for those who paid for places that had gone, or else refunds them. Sends failed refunds again. */
export async function seeToBookings(
  stage: Stage,
  caller: SignedInCaller,
  bookers: Booker[],
): Promise<void> {
  const { ctx } = stage;
  const rows = await sendRequest(stage, 'list bookings', () =>
    ctx.db
      .select()
      .from(bookings)
      .where(sql`${eq(bookings.status, 'unplaced')} or ${OWED_MINOR} > 0`)
      .orderBy(bookings.reference),
  );
  for (const { id, eventId, accountId, status } of rows ?? []) {
    const booker = bookers.find((each) => each.caller.principal.user._id === accountId);
    const request = { params: { id: eventId, booking_id: id }, caller };
    if (status !== 'unplaced') {
      stage.count('resend a refund');
      await sendRequest(stage, 'resend a refund', () => resendRefund(ctx, request), [
        'nothing_owed',
      ]);
      continue;
    }
    stage.count('paid for places that had gone');
    const lacking = ['event_full', 'no_beds', 'event_cancelled', 'already_resolved'];
    const place = (): Promise<unknown> => placeLateBooking(ctx, request);
    if (!booker || (await sendRequest(stage, 'place a booking', place, lacking))) continue;
    booker.turnedAway = true;
    await sendRequest(stage, 'refund a booking', () =>
      cancelForMember(ctx, { ...request, body: { refund: 'full' } }),
    );
    booker.cancelledAtMs ??= stage.timeline.nowMs();
  }
}
