import {
  getEventTicket,
  getOwnBooking,
  listOwnBookings,
  type EventTicket,
  type ShownBooking,
} from '#common/events/api/bookings.ts';
import {
  getAvailability,
  getEvent,
  listEvents,
  type Availability,
  type ShownEvent,
} from '#common/events/api/events.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';

const {
  useEventsQuery,
  useEventQuery,
  useAvailabilityQuery,
  useBookingsQuery,
  useBookingQuery,
  useEventTicketQuery,
} = api.injectEndpoints({
  endpoints: (build) => ({
    events: build.query(
      cached((page: number) => ({ call: listEvents, query: { page } }), 'events'),
    ),
    event: build.query(cached((id: string) => ({ call: getEvent, params: { id } }), 'events')),
    availability: build.query(
      cached((id: string) => ({ call: getAvailability, params: { id } }), 'events'),
    ),
    bookings: build.query(
      cached((page: number) => ({ call: listOwnBookings, query: { page } }), 'events'),
    ),
    booking: build.query(
      cached((id: string) => ({ call: getOwnBooking, params: { id }, query: {} }), 'events'),
    ),
    eventTicket: build.query(
      cached((code: string) => ({ call: getEventTicket, params: { code } }), 'events'),
    ),
  }),
});

export function useEvents(page = 1): QueryState<CallOutput<typeof listEvents>> {
  return useQueryState(useEventsQuery(page, ON_EACH_VISIT));
}

/** From the list, which the device may hold, else on its own. */
export function useEvent(id: string): QueryState<ShownEvent> {
  const list = useEvents();
  const listed = list.data?.data.find(({ _id }) => _id === id);
  const skip = listed !== undefined || (list.data ?? list.failure) === undefined;
  const alone = useQueryState(useEventQuery(id, { ...ON_EACH_VISIT, skip }));
  return skip ? { ...list, data: listed } : alone;
}

export function useAvailability(id: string): QueryState<Availability> {
  return useQueryState(useAvailabilityQuery(id, ON_EACH_VISIT));
}

/** Guests and admins have no bookings, and cannot make any. */
function useMayBook(): boolean {
  const type = useSignal(session)?.user.user_type;
  return type === 'member' || type === 'church';
}

export function useBookings(page = 1): QueryState<CallOutput<typeof listOwnBookings>> {
  return useQueryState(useBookingsQuery(page, { ...ON_EACH_VISIT, skip: !useMayBook() }));
}

/** With no network, the newer of the device's two copies: its own, and that in the list. */
export function useBooking(id: string): QueryState<ShownBooking> {
  const own = useQueryState(useBookingQuery(id, ON_EACH_VISIT));
  const list = useBookings();
  const listed = list.data?.data.find(({ _id }) => _id === id);
  const ownAt = own.data ? (own.unconfirmedSince ?? Infinity) : 0;
  const useListed =
    listed && own.failure?.kind !== 'refused' && ownAt < (list.unconfirmedSince ?? Infinity);
  return useListed ? { ...list, data: listed, retry: own.retry } : own;
}

export function useTicket(code: string): QueryState<EventTicket> {
  return useQueryState(useEventTicketQuery(code, ON_EACH_VISIT));
}
