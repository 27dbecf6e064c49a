import * as calls from '#common/events/api/bookings.ts';
import { getAvailability, getEvent, listEvents } from '#common/events/api/events.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { submitCode } from '#server/payments/core/submit-code.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEvent, assertNotCancelled } from '../core/event-store.ts';
import { getVisible, offeredListing, readAvailability, showEvents } from '../core/show-events.ts';
import type { Booking } from '../core/tables/events.ts';
import { book, payBooking } from './book.ts';
import { findOwnBooking } from './booking-store.ts';
import { cancelOwnBooking } from './cancel-booking.ts';
import { ownBookingListing, showBookings, showTicket } from './show-bookings.ts';
import { watchBooking } from './watch-booking.ts';

export function bookingRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const show = async (id: string): Promise<calls.ShownBooking> =>
    onlyRow(await showBookings(ctx, [id]));
  /** Does something to one of the caller's own bookings, and gives it as it then stands. */
  async function withOwn(
    { params, caller }: { params: { id: string }; caller: SignedInCaller },
    work: (booking: Booking) => Promise<unknown>,
  ): Promise<calls.ShownBooking> {
    await work(await findOwnBooking(db, params.id, caller));
    return show(params.id);
  }
  return [
    listRoute(db, listEvents, ({ caller }) => offeredListing(ctx, caller.principal)),
    route(getEvent, async ({ params, caller }) =>
      onlyRow(await showEvents(db, [(await getVisible(db, caller.principal, params.id)).id])),
    ),
    route(getAvailability, async ({ params, caller }) =>
      readAvailability(db, await getVisible(db, caller.principal, params.id)),
    ),
    route(calls.getEventTicket, ({ params }) => showTicket(db, params.code)),

    route(calls.book, ({ body, caller }) => book(ctx, body, caller).then(show)),
    listRoute(db, calls.listOwnBookings, ({ caller }) =>
      ownBookingListing(ctx, caller.principal.user._id),
    ),
    route(calls.getOwnBooking, (request) =>
      withOwn(request, (booking) => watchBooking(ctx, booking, request.query, request.whileIdle)),
    ),
    route(calls.payBooking, (request) =>
      withOwn(request, (booking) => payBooking(ctx, booking, request.body ?? {}, request.caller)),
    ),
    route(calls.submitBookingCode, (request) =>
      withOwn(request, async ({ id, eventId, totalMinor }) => {
        assertNotCancelled(await readEvent(db, eventId));
        if (totalMinor > 0) await submitCode(ctx, id, request.body.otp);
      }),
    ),
    route(calls.cancelOwnBooking, (request) =>
      withOwn(request, (booking) =>
        cancelOwnBooking(ctx, booking, request.body ?? {}, request.caller),
      ),
    ),
  ];
}
