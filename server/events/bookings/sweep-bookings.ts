import { and, eq, gt, inArray, lt, ne, type SQL } from 'drizzle-orm';
import { remind } from '#server/identity/core/notify.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { eachInTransaction } from '#server/platform/jobs/each-at-most.ts';
import { lockEvent, notEnded } from '../core/event-store.ts';
import { bookings, events } from '../core/tables/events.ts';
import {
  lockBooking,
  noticeOfBooking,
  notifyOfCancellation,
  updateBooking,
  type LockedBooking,
} from './booking-store.ts';
import { cancelAttendees, waiveKept } from './cancel-booking.ts';
import { hasLateHold, releaseLateHolds } from './places.ts';

const SWEEP_SIZE = 100;

/** The bookings of cancelled events that are still to be ended. */
const TO_BE_ENDED = and(
  eq(events.status, 'cancelled'),
  inArray(bookings.status, ['held', 'confirmed', 'expired', 'unplaced']),
);

async function endHolds(ctx: PaymentContext): Promise<void> {
  const due = await ctx.db
    .selectDistinct({ id: bookings.eventId })
    .from(bookings)
    .where(hasLateHold(ctx));
  await eachInTransaction(ctx, due, async (tx, { id }) =>
    releaseLateHolds(tx, (await lockEvent(tx.db, id)).id),
  );
}

async function eachBooking(
  ctx: PaymentContext,
  where: SQL | undefined,
  work: (tx: PaymentTx, locked: LockedBooking) => Promise<void>,
): Promise<void> {
  const due = await ctx.db
    .select({ id: bookings.id })
    .from(events)
    .innerJoin(bookings, eq(bookings.eventId, events.id))
    .where(where)
    .limit(SWEEP_SIZE);
  await eachInTransaction(ctx, due, async (tx, { id }) => work(tx, await lockBooking(tx.db, id)));
}

async function endWithEvent(tx: PaymentTx, locked: LockedBooking): Promise<void> {
  const { status, paidMinor, refundDueMinor } = locked.booking;
  if (status === 'cancelled') return;
  await cancelAttendees(
    tx,
    { ...locked, booking: await waiveKept(tx, locked.booking) },
    { percent: 100 },
  );
  if (status !== 'expired') await notifyOfCancellation(tx, locked, paidMinor - refundDueMinor);
}

async function notifyOfEventChange(
  tx: PaymentTx,
  { event, booking }: LockedBooking,
): Promise<void> {
  if (booking.toldRevision === event.revision) return;
  await updateBooking(tx, booking, { toldRevision: event.revision });
  await remind(tx, booking.accountId, 'event_changed', noticeOfBooking(event, booking));
}

/** Ends holds that have run out, and carries an event's cancelling or change to each of its bookings. */
export async function sweepBookings(ctx: PaymentContext): Promise<void> {
  await endHolds(ctx);
  await eachBooking(ctx, TO_BE_ENDED, endWithEvent);
  const untold = and(
    gt(events.revision, 0),
    notEnded(ctx),
    eq(bookings.status, 'confirmed'),
    lt(bookings.toldRevision, events.revision),
  );
  await eachBooking(ctx, and(untold, ne(events.status, 'cancelled')), notifyOfEventChange);
}
