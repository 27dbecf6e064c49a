import { sum } from '#common/platform/money/split.ts';
import type { ShownBooking } from './api/bookings.ts';
import type { ShownEvent } from './api/events.ts';

export type Registration = 'open' | 'not_yet_open' | 'closed' | 'cancelled';

export function registrationOn(
  today: string,
  event: Pick<ShownEvent, 'status' | 'opens_day' | 'closes_day' | 'end_day'>,
): Registration {
  if (event.status === 'cancelled') return 'cancelled';
  if (today > (event.closes_day ?? event.end_day)) return 'closed';
  return today < (event.opens_day ?? today) ? 'not_yet_open' : 'open';
}

/** A share goes back to whoever cancels up to and on a day. */
export interface RefundRule {
  percent: number;
  until: string;
}

/** By the kindest of some rules, so that a change after someone has booked never costs them. */
export function refundPercentOn(today: string, rules: readonly RefundRule[]): number {
  return Math.max(0, ...rules.map(({ percent, until }) => (today <= until ? percent : 0)));
}

/** What cancelling some attendees brings back. Each is rounded alone, so a party gets the same at once as one by one. */
export function refundMinorFor(
  booking: Pick<ShownBooking, 'status' | 'paid_minor' | 'refund_due_minor'>,
  going: readonly { price_minor: number }[],
  percent: number,
): number {
  const share = booking.status === 'unplaced' ? 100 : percent;
  return Math.min(
    sum(going.map(({ price_minor: minor }) => Math.round((minor * share) / 100))),
    booking.paid_minor - booking.refund_due_minor,
  );
}
