import { and, eq, inArray } from 'drizzle-orm';
import { refundMinorFor, refundPercentOn } from '#common/events/terms.ts';
import { sum } from '#common/platform/money/split.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import { attemptsOf, cancelPayment, lockPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { holdRefund, isDisputed, refundsOf } from '#server/payments/core/refund-store.ts';
import { followRefundsOf } from '#server/payments/refunds/follow-refund.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { refundRuleOf } from '../core/event-store.ts';
import {
  attendees,
  bookings,
  ticketScans,
  type Attendee,
  type Booking,
  type EventRecord,
} from '../core/tables/events.ts';
import {
  lockBooking,
  OWED_MINOR,
  activeAttendeesOf,
  updateBooking,
  type LockedBooking,
} from './booking-store.ts';
import { assertNotRecovering, freeBedsOf } from './places.ts';
import { namesAsCancelled, newRefundId } from './refund-ids.ts';

export function rulePercentOf(tx: LocalContext, event: EventRecord, booking: Booking): number {
  return event.status === 'cancelled'
    ? 100
    : refundPercentOn(todayAt(tx, event), [booking.refundRule, refundRuleOf(event)]);
}

/** Reserves a refund of all that a booking is owed, for the sweeper to send. A dispute must end first. */
export async function reserveOwedRefund(
  tx: PaymentTx,
  id: string,
  caller?: SignedInCaller,
): Promise<boolean> {
  const { db } = tx;
  const { owedMinor } = onlyRow(
    await db.select({ owedMinor: OWED_MINOR }).from(bookings).where(eq(bookings.id, id)),
  );
  if (owedMinor === 0 || (await isDisputed(db, id))) return false;
  const paid = onlyRow((await attemptsOf(db, id)).filter(({ state }) => state === 'paid'));
  const gone = await db
    .select({ position: attendees.position })
    .from(attendees)
    .where(and(eq(attendees.bookingId, id), eq(attendees.status, 'cancelled')));
  const refundId = newRefundId(
    tx.ids,
    id,
    gone.map(({ position }) => position),
  );
  await holdRefund(
    tx,
    await lockPayment(db, id),
    paid,
    { id: refundId, amountMinor: owedMinor, reason: null },
    caller,
  );
  return true;
}

/** What the refund rule kept from those who cancelled. */
export async function keptMinorOf(db: Db, booking: Booking): Promise<number> {
  const partyMinor = sum((await activeAttendeesOf(db, booking)).map((each) => each.priceMinor));
  return Math.max(booking.paidMinor - booking.refundDueMinor - partyMinor, 0);
}

/** Makes that due back too, and gives the booking as it then is. The caller goes on to `reserveOwedRefund`. */
export async function waiveKept(tx: LocalContext, booking: Booking): Promise<Booking> {
  return updateBooking(tx, booking, {
    refundDueMinor: booking.refundDueMinor + (await keptMinorOf(tx.db, booking)),
  });
}

interface CancellationTerms {
  /** Else everyone. */
  attendeeIds?: string[];
  percent: number;
  caller?: SignedInCaller;
}

interface Cancellation {
  going: Attendee[];
  staying: number;
  refundMinor: number;
}

/** Who would be cancelled, and for what refund. Those who already are count for nothing, so it is safe to repeat. */
async function planCancellation(
  db: Db,
  booking: Booking,
  { attendeeIds, percent }: CancellationTerms,
): Promise<Cancellation> {
  const all = await db.select().from(attendees).where(eq(attendees.bookingId, booking.id));
  if (attendeeIds?.some((id) => !all.some((each) => each.id === id)))
    throw new ApiError('not_found', { field: 'attendee_ids' });
  const party = all.filter((each) => each.status !== 'cancelled');
  const going =
    booking.status === 'confirmed' && attendeeIds
      ? party.filter(({ id }) => attendeeIds.includes(id))
      : party;
  const { status, paidMinor: paid_minor, refundDueMinor: refund_due_minor } = booking;
  const refundMinor = refundMinorFor(
    { status, paid_minor, refund_due_minor },
    going.map((each) => ({ price_minor: each.priceMinor })),
    percent,
  );
  return { going, staying: party.length - going.length, refundMinor };
}

/** Frees places and beds, voids tickets, and refunds. */
async function applyCancellation(
  tx: PaymentTx,
  { event, booking, payment }: LockedBooking,
  { going, staying, refundMinor }: Cancellation,
  caller?: SignedInCaller,
): Promise<void> {
  const ids = idsOf(going);
  const status = staying > 0 ? booking.status : 'cancelled';
  await freeBedsOf(tx.db, ids);
  await tx.db.update(attendees).set({ status: 'cancelled' }).where(inArray(attendees.id, ids));
  await updateBooking(tx, booking, {
    status,
    holdUntil: staying > 0 ? booking.holdUntil : null,
    refundDueMinor: booking.refundDueMinor + refundMinor,
  });
  await auditStaff(tx, caller, {
    action: 'booking.cancelled',
    subjectId: booking.id,
    churchId: event.churchId,
    before: { status: booking.status, attendees: going.length + staying },
    after: { status, attendees: staying, refund_minor: refundMinor, currency: event.currency },
  });
  if (payment && booking.paidMinor === 0) await cancelPayment(tx, booking.id, 'cancelled_by_giver');
  if (booking.paidMinor > 0) await reserveOwedRefund(tx, booking.id, caller);
}

/** Gives the refund, or nothing if nobody was left to cancel. */
export async function cancelAttendees(
  tx: PaymentTx,
  locked: LockedBooking,
  how: CancellationTerms,
): Promise<number | undefined> {
  const cancellation = await planCancellation(tx.db, locked.booking, how);
  if (cancellation.going.length === 0) return undefined;
  await applyCancellation(tx, locked, cancellation, how.caller);
  return cancellation.refundMinor;
}

/** A cancellation that a restore has lost comes back with its refund. */
export async function restoreCancellations(tx: PaymentTx, id: string): Promise<void> {
  const locked = await lockBooking(tx.db, id);
  const { booking } = locked;
  const paid = (await attemptsOf(tx.db, id)).find(({ state }) => state === 'paid');
  const standing = (await refundsOf(tx.db, id)).filter(
    ({ attemptReference, status }) => attemptReference === paid?.reference && status !== 'failed',
  );
  const party = await activeAttendeesOf(tx.db, booking);
  const going = party.filter(({ position }) =>
    standing.some((refund) => namesAsCancelled(refund.id, id, position)),
  );
  if (going.length === 0) return;
  const dueMinor = Math.min(sum(standing.map(({ amountMinor }) => amountMinor)), booking.paidMinor);
  const refundMinor = Math.max(dueMinor - booking.refundDueMinor, 0);
  await applyCancellation(tx, locked, { going, staying: party.length - going.length, refundMinor });
}

/** A member's own cancelling, under the refund rule. */
export async function cancelOwnBooking(
  ctx: PaymentContext,
  seen: Booking,
  asked: { attendee_ids?: string[]; refund_minor?: number },
  caller: SignedInCaller,
): Promise<void> {
  await inTransaction(ctx, async (tx) => {
    const locked = await lockBooking(tx.db, seen.id);
    const { event, booking } = locked;
    if (booking.paidMinor > 0) await assertNotRecovering(tx.db, booking);
    // If it was paid while they were cancelling it unpaid, they did not choose to lose any of it.
    const percent = seen.paidMinor < booking.paidMinor ? 100 : rulePercentOf(tx, event, booking);
    const how = { attendeeIds: asked.attendee_ids, percent, caller };
    const { going, refundMinor } = await planCancellation(tx.db, booking, how);
    if (going.length === 0) return;
    if (booking.paidMinor > 0 && refundMinor < (asked.refund_minor ?? 0))
      throw new ApiError('refund_changed');
    if ((await tx.db.$count(ticketScans, inArray(ticketScans.attendeeId, idsOf(going)))) > 0)
      throw new ApiError('already_checked_in');
    await cancelAttendees(tx, locked, how);
  });
  await followRefundsOf(ctx, seen.id);
}
