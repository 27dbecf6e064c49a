import type { ShownBooking } from '#common/events/api/bookings.ts';
import { todayIn } from '#src/lib/format-time.ts';

/** Whether a booking still has a ticket to show, or money on its way back. */
export function isCurrent({
  status,
  event,
  refund_due_minor: dueMinor,
  refunded_minor: refundedMinor,
}: ShownBooking): boolean {
  return (
    dueMinor > refundedMinor ||
    (status !== 'cancelled' && event.end_day >= todayIn(event.time_zone))
  );
}
