import { and, asc, eq, ne, sql, type SQL } from 'drizzle-orm';
import type { BookingStatus } from '#common/events/kinds.ts';
import { HOLD_MS } from '#common/events/limits.ts';
import { formatDay } from '#common/platform/days.ts';
import { addMs } from '#common/platform/durations.ts';
import { amountValues, remind, type Notice } from '#server/identity/core/notify.ts';
import { lockPayment } from '#server/payments/core/payment-store.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff, recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { lockEvent } from '../core/event-store.ts';
import {
  attendees,
  bookings,
  type Attendee,
  type Booking,
  type EventRecord,
} from '../core/tables/events.ts';

/** What is due back and has no refund on its way: one failed, or the payment is disputed. */
export const OWED_MINOR = sql<number>`greatest(bookings.refund_due_minor - (
  select coalesce(sum(r.amount_minor), 0) from refunds r
  join attempts a on a.reference = r.attempt_reference and a.state = 'paid'
  where r.payment_id = bookings.id and r.status <> 'failed'), 0)::bigint`;

/** What is in refunds that go no further until someone sees to them at the gateway. */
export const STALLED_MINOR = sql<number>`(
  select coalesce(sum(r.amount_minor), 0) from refunds r
  join attempts a on a.reference = r.attempt_reference and a.state = 'paid'
  where r.payment_id = bookings.id and r.status = 'needs_attention')::bigint`;

export const NEEDS_ATTENTION = sql<boolean>`(bookings.status = 'unplaced' or (bookings.refund_due_minor > 0 and ${OWED_MINOR} + ${STALLED_MINOR} > 0))`;

export async function findBooking(db: Db, ...conditions: SQL[]): Promise<Booking> {
  const [booking] = await db
    .select()
    .from(bookings)
    .where(and(...conditions));
  if (!booking) throw new ApiError('booking_not_found');
  return booking;
}

export async function findOwnBooking(
  db: Db,
  id: string,
  { principal }: SignedInCaller,
): Promise<Booking> {
  const own = and(eq(bookings.id, id), eq(bookings.accountId, principal.user._id));
  const [booking] = await db.select().from(bookings).where(own);
  if (booking) return booking;
  throw new ApiError((await isRecovering(db)) ? 'unavailable' : 'booking_not_found');
}

export interface LockedBooking {
  event: EventRecord;
  booking: Booking;
  /** Unless it is free. */
  payment: Payment | undefined;
}

/** Locks a booking's payment and then its event, in the order in which a payment's own hooks come to them. */
export async function lockBooking(db: Db, id: string): Promise<LockedBooking> {
  const { eventId, totalMinor } = await findBooking(db, eq(bookings.id, id));
  const payment = totalMinor > 0 ? await lockPayment(db, id) : undefined;
  const event = await lockEvent(db, eventId);
  return { event, payment, booking: await findBooking(db, eq(bookings.id, id)) };
}

/** Its attendees, without those who were cancelled. */
export function activeAttendeesOf(db: Db, { id }: Booking): Promise<Attendee[]> {
  return db
    .select()
    .from(attendees)
    .where(and(eq(attendees.bookingId, id), ne(attendees.status, 'cancelled')))
    .orderBy(asc(attendees.position));
}

export async function updateBooking(
  tx: LocalContext,
  { id, accountId }: Booking,
  changes: Partial<Booking>,
): Promise<Booking> {
  await publishChange(tx, 'events', accountId);
  await publishChange(tx, 'church', 'admins');
  return onlyRow(await tx.db.update(bookings).set(changes).where(eq(bookings.id, id)).returning());
}

/** Changes the status of a booking and its party, and gives the party. Beds are the caller's to see to. */
export async function setBookingStatus(
  tx: LocalContext,
  booking: Booking,
  status: BookingStatus,
): Promise<Attendee[]> {
  await updateBooking(tx, booking, {
    status,
    holdUntil: status === 'held' ? addMs(tx.clock.now(), HOLD_MS) : null,
  });
  return tx.db
    .update(attendees)
    .set({ status })
    .where(and(eq(attendees.bookingId, booking.id), ne(attendees.status, 'cancelled')))
    .returning();
}

export function noticeOfBooking(
  event: EventRecord,
  { id, reference }: Booking,
  amountMinor = 0,
): Notice {
  const { name, place, startDay, currency } = event;
  return {
    values: {
      event: name,
      place,
      date: formatDay(startDay),
      reference,
      reason: event.cancelReason ?? '',
      ...amountValues(amountMinor, currency),
    },
    link: bookingPath(id),
  };
}

/** Tells a member that someone else has cancelled, and of a refund only if there is one. */
export function notifyOfCancellation(
  tx: LocalContext,
  { event, booking }: LockedBooking,
  refundMinor: number,
): Promise<void> {
  const kind = event.status === 'cancelled' ? 'event_cancelled' : 'booking_cancelled';
  return remind(
    tx,
    booking.accountId,
    refundMinor > 0 ? kind : `${kind}_plainly`,
    noticeOfBooking(event, booking, refundMinor),
  );
}

export function bookingPath(id: string): string {
  return `/events/bookings/${id}`;
}

/** It was paid, and its places have gone. */
export async function flagUnplaced(
  tx: LocalContext,
  event: EventRecord,
  booking: Booking,
): Promise<void> {
  const { id, accountId, totalMinor, status } = booking;
  await setBookingStatus(tx, booking, 'unplaced');
  await remind(tx, accountId, 'booking_unplaced', noticeOfBooking(event, booking, totalMinor));
  await recordAudit(tx, {
    action: 'booking.flagged',
    subjectId: id,
    churchId: event.churchId,
    before: { status },
    after: { status: 'unplaced' },
  });
}

/** The party has its places, and nothing is left to pay. */
export async function confirmBooking(
  tx: LocalContext,
  event: EventRecord,
  booking: Booking,
  caller?: SignedInCaller,
): Promise<void> {
  await setBookingStatus(tx, booking, 'confirmed');
  await updateBooking(tx, booking, { toldRevision: event.revision });
  await remind(tx, booking.accountId, 'booking_confirmed', noticeOfBooking(event, booking));
  await auditStaff(tx, caller, {
    action: 'booking.confirmed',
    subjectId: booking.id,
    churchId: event.churchId,
    before: { status: booking.status },
    after: { status: 'confirmed' },
  });
}
