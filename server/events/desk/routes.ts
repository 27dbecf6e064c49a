import * as calls from '#common/events/api/event-desk.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { readEvent } from '../core/event-store.ts';
import { cancelForMember, placeLateBooking, resendRefund } from './decide-booking.ts';
import { exportAttendeeList, exportBookingList } from './export-registrations.ts';
import { checkIn, readGate, undoCheckIn } from './gate.ts';
import { attendeeListing, bookingListing, explainBooking } from './list-registrations.ts';
import { messageAttendees, messageListing, previewMessage } from './message-attendees.ts';
import { moveAttendee } from './move-attendee.ts';
import { readOverview } from './read-overview.ts';

export function deskRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const known = async (id: string): Promise<string> => (await readEvent(db, id)).id;
  return [
    route(calls.getOverview, ({ params, caller }) => readOverview(db, params.id, caller.principal)),
    listRoute(db, calls.listAttendees, async ({ params, query }) =>
      attendeeListing(db, await known(params.id), query),
    ),
    route(calls.exportAttendees, (request) => exportAttendeeList(ctx, request)),
    route(calls.moveAttendee, (request) => moveAttendee(ctx, request)),

    listRoute(db, calls.listBookings, async ({ params, query }) =>
      bookingListing(db, await known(params.id), query),
    ),
    route(calls.exportBookings, (request) => exportBookingList(ctx, request)),
    route(calls.getBooking, ({ params }) => explainBooking(ctx, params.id, params.booking_id)),
    route(calls.cancelBooking, (request) => cancelForMember(ctx, request)),
    route(calls.resendRefund, (request) => resendRefund(ctx, request)),
    route(calls.placeBooking, (request) => placeLateBooking(ctx, request)),

    listRoute(db, calls.listEventMessages, async ({ params }) =>
      messageListing(db, await known(params.id)),
    ),
    route(calls.previewEventMessage, ({ params }) => previewMessage(ctx, params.id)),
    route(calls.sendEventMessage, (request) => messageAttendees(ctx, request)),

    route(calls.getGate, ({ params, query }) => readGate(db, params.id, query.q)),
    route(calls.checkIn, (request) => checkIn(ctx, request)),
    route(calls.undoCheckIn, ({ params, caller }) =>
      undoCheckIn(ctx, params.id, params.attendee_id, caller),
    ),
  ];
}
