import { useEffect, useEffectEvent } from 'react';
import { getOwnBooking, type ShownBooking } from '#common/events/api/bookings.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { noteActivity } from '#src/features/identity/auth/last-activity.ts';
import { waitFor } from '#src/offline/gift-call.ts';
import { request } from '#src/offline/request.ts';
import { POLL_MS, progressToWaitOn } from '#src/offline/send-rules.ts';

/** What to wait for a change from, if the booking is about to change with no tap here. */
function progressToHold({ status, payment }: ShownBooking): string | undefined {
  return status === 'held' ? progressToWaitOn(payment ?? undefined) : undefined;
}

/** Holds a request open, and says whether its answer was other than what is shown. */
async function hasNews(id: string, seen: string, signal: AbortSignal): Promise<boolean> {
  const query = waitFor(seen);
  const outcome = await request(
    { call: getOwnBooking, params: { id }, query },
    { signal, heldMs: query.wait_seconds * SECOND_MS },
  );
  return !signal.aborted && (outcome.kind !== 'ok' || progressToHold(outcome.data) !== seen);
}

/** Follows a payment to its end, and calls `refresh` to show it. Meanwhile its member is not idle. */
export function useBookingNews(booking: ShownBooking, refresh: () => void): void {
  const { _id: id, status, payment } = booking;
  const paying = payment?.status === 'pending' || payment?.automatic === true;
  const held = status === 'held';
  const seen = progressToHold(booking);
  const show = useEffectEvent(refresh);
  useEffect(() => {
    if (!paying && !held) return undefined;
    const leaving = new AbortController();
    let asking = false;
    async function look(): Promise<void> {
      if (paying && held) noteActivity();
      if (asking || document.visibilityState !== 'visible') return;
      asking = true;
      if (seen === undefined || (await hasNews(id, seen, leaving.signal))) show();
      asking = false;
    }
    const timer = setInterval(() => void look(), paying && held ? POLL_MS : 8 * POLL_MS);
    return () => {
      clearInterval(timer);
      leaving.abort();
    };
  }, [id, paying, held, seen]);
}
