import { and, eq } from 'drizzle-orm';
import { dayIn } from '#common/platform/days.ts';
import { credit, debit, postEntry, type Entry } from '#server/books/core/post-entry.ts';
import { ledgerEntries } from '#server/books/core/tables/ledger.ts';
import { idsOfPlace, placeOf, placeOn } from '#server/churches/core/find-church.ts';
import { amountValues, remind } from '#server/identity/core/notify.ts';
import { takingsOf } from '#server/payments/core/owed-back.ts';
import type {
  PayBack,
  PaymentTx,
  Proceeds,
  Purpose,
  Refund,
} from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow } from '#server/platform/db/database.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import { eventsOfPayments } from '../core/event-store.ts';
import { bookings } from '../core/tables/events.ts';
import {
  confirmBooking,
  findBooking,
  lockBooking,
  noticeOfBooking,
  activeAttendeesOf,
  notifyOfCancellation,
  updateBooking,
  type LockedBooking,
} from './booking-store.ts';
import { cancelAttendees, reserveOwedRefund, restoreCancellations } from './cancel-booking.ts';
import { releaseLateHolds, seatPaidParty } from './places.ts';
import { restoreBooking, summarizeBooking } from './restore-booking.ts';

async function postForBooking(
  tx: LocalContext,
  { event, booking }: LockedBooking,
  entry: Pick<Entry, 'source' | 'kind' | 'lines' | 'place' | 'method' | 'giftDay'>,
): Promise<void> {
  await postEntry(tx, {
    ...entry,
    subjectId: booking.id,
    personId: booking.personId,
    timeZone: event.timeZone,
    currency: event.currency,
  });
  await publishToChurches(tx, idsOfPlace(entry.place));
}

/** Money can come at any time, even for a booking that has lost its places or been cancelled. */
async function seatOrFlag(
  tx: PaymentTx,
  { event, booking, payment }: LockedBooking,
): Promise<void> {
  const { id, totalMinor } = booking;
  if (booking.status === 'cancelled' || event.status === 'cancelled') {
    await cancelAttendees(tx, { event, booking, payment }, { percent: 100 });
    await updateBooking(tx, booking, { refundDueMinor: totalMinor });
    await reserveOwedRefund(tx, id);
    await notifyOfCancellation(tx, { event, booking, payment }, totalMinor);
    return;
  }
  if (booking.status === 'held') return confirmBooking(tx, event, booking);
  await releaseLateHolds(tx, event.id);
  await seatPaidParty(tx, event, booking);
}

async function recordFeePayment(
  tx: PaymentTx,
  payment: Payment,
  { source, paidAt, paidMinor, feeMinor, method }: Proceeds,
): Promise<void> {
  const before = await lockBooking(tx.db, payment.id);
  const locked = {
    ...before,
    booking: await updateBooking(tx, before.booking, { paidMinor: payment.amountMinor }),
  };
  const { event } = locked;
  await postForBooking(tx, locked, {
    source,
    kind: 'event_fee',
    method,
    place: await placeOf(tx.db, event.churchId),
    giftDay: dayIn(paidAt, event.timeZone),
    lines: [...takingsOf(payment, paidMinor, feeMinor), credit('event_fees', paidMinor)],
  });
  await seatOrFlag(tx, locked);
}

async function postRefund(
  tx: PaymentTx,
  payment: Payment,
  { source, amountMinor }: Refund,
): Promise<void> {
  await restoreCancellations(tx, payment.id);
  const before = await lockBooking(tx.db, payment.id);
  // The gateway's dashboard and a lost dispute refund without our asking.
  const refundDueMinor = Math.min(
    Math.max(before.booking.refundDueMinor, payment.refundedMinor),
    payment.amountMinor,
  );
  const locked = {
    ...before,
    booking: await updateBooking(tx, before.booking, { refundDueMinor }),
  };
  const { event, booking } = locked;
  if (payment.status === 'refunded') {
    const paidFor = (await activeAttendeesOf(tx.db, booking)).filter(
      ({ priceMinor }) => priceMinor > 0,
    );
    await cancelAttendees(tx, locked, { attendeeIds: idsOf(paidFor), percent: 0 });
  }
  await remind(
    tx,
    booking.accountId,
    'booking_refunded',
    noticeOfBooking(event, booking, amountMinor),
  );
  await recordAudit(tx, {
    action: 'booking.refunded',
    subjectId: booking.id,
    churchId: event.churchId,
    after: { amount_minor: amountMinor, currency: event.currency },
  });
  const fee = onlyRow(
    await tx.db
      .select()
      .from(ledgerEntries)
      .where(and(eq(ledgerEntries.subjectId, booking.id), eq(ledgerEntries.kind, 'event_fee'))),
  );
  await postForBooking(tx, locked, {
    source,
    kind: 'event_refund',
    method: fee.method,
    place: placeOn(fee),
    giftDay: fee.giftDay,
    lines: [debit('event_fees', amountMinor), credit('gateway_balance', amountMinor)],
  });
}

async function announceToMember(tx: PaymentTx, { id }: Payment): Promise<void> {
  await publishChange(tx, 'events', (await findBooking(tx.db, eq(bookings.id, id))).accountId);
}

async function followRefund(tx: PaymentTx, payment: Payment): Promise<void> {
  await restoreCancellations(tx, payment.id);
  await announceToMember(tx, payment);
}

async function followPayment(tx: PaymentTx, payment: Payment): Promise<void> {
  if (payment.reason === 'lapsed')
    await cancelAttendees(tx, await lockBooking(tx.db, payment.id), { percent: 0 });
  else await announceToMember(tx, payment);
}

async function notifyOfPayBack(
  tx: PaymentTx,
  { id }: Payment,
  { amountMinor, currency }: PayBack,
): Promise<void> {
  const { event, booking } = await lockBooking(tx.db, id);
  const { values, link } = noticeOfBooking(event, booking);
  await remind(tx, booking.accountId, 'booking_refunded', {
    link,
    values: { ...values, ...amountValues(amountMinor, currency) },
  });
  await publishChange(tx, 'events', booking.accountId);
}

/** A booking's member is at the screen for as long as it can be paid, so they need no calling. */
export const bookingPurpose: Purpose = {
  // A booking's refund is for its organisers, whose list of what needs attention has it.
  pagesOf: () => ({ admin: '/admin/events' }),
  headingsOf: async (db, paymentIds) =>
    new Map(
      [...(await eventsOfPayments(db, paymentIds))].map(([id, event]) => [
        id,
        { ...event, account: 'event_fees' },
      ]),
    ),
  statusChanged: followPayment,
  needsPayer: followPayment,
  paid: recordFeePayment,
  refunded: postRefund,
  refundChanged: followRefund,
  paidBack: notifyOfPayBack,
  summarize: summarizeBooking,
  restore: restoreBooking,
};
