import { eq } from 'drizzle-orm';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { findPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import type { LostPayment } from '#server/payments/core/recovery/charge-record.ts';
import { reopenPayment } from '#server/payments/core/recovery/reopen-attempt.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { attendees, bookings, events, type Attendee, type Booking } from '../core/tables/events.ts';
import { findBooking, activeAttendeesOf } from './booking-store.ts';

/** The gateway states no limit on what it keeps, so long answers are left out rather than risk the charge. */
const MOST_ANSWERS_LENGTH = 3000;

/** A booking as the gateway keeps it. Like the rest of a charge's record, it may gain fields and none may change. */
interface BookingSummary {
  booking: Pick<Booking, 'requestId' | 'terms' | 'eventId' | 'accountId' | 'refundRule'>;
  party: Pick<
    Attendee,
    'id' | 'position' | 'name' | 'sex' | 'phone' | 'answers' | 'kind' | 'priceMinor' | 'ticketCode'
  >[];
}

export async function summarizeBooking(tx: PaymentTx, payment: Payment): Promise<BookingSummary> {
  const booking = await findBooking(tx.db, eq(bookings.id, payment.id));
  const { requestId, terms, eventId, accountId, refundRule } = booking;
  const party = await activeAttendeesOf(tx.db, booking);
  const answersFit =
    JSON.stringify(party.map(({ answers }) => answers)).length <= MOST_ANSWERS_LENGTH;
  return {
    booking: { requestId, terms, eventId, accountId, refundRule },
    party: party.map(
      ({ id, position, name, sex, phone, answers, kind, priceMinor, ticketCode }) => ({
        id,
        position,
        name,
        sex,
        phone,
        answers: answersFit ? answers : [],
        kind,
        priceMinor,
        ticketCode,
      }),
    ),
  };
}

/** Writes a booking again as one whose hold has run out. Its money then finds it places, and its tickets are the same. */
export async function restoreBooking(
  tx: PaymentTx,
  lost: LostPayment,
  summary: unknown,
): Promise<void> {
  const { db } = tx;
  const { booking, party } = summary as BookingSummary;
  const { id, reference, amountMinor: totalMinor, createdAt } = lost;
  await lockKey(db, `booking:${booking.requestId}`);
  const event = await findRow(db, events, events.id, booking.eventId);
  const account = await findRow(db, accounts, accounts.id, booking.accountId);
  if (!event || !account || (await findPayment(db, reference))) return;

  const { personId } = account;
  const common = { eventId: event.id, status: 'expired', createdAt } as const;
  await db.insert(bookings).values({
    ...booking,
    ...common,
    id,
    reference,
    personId,
    totalMinor,
    toldRevision: event.revision,
  });
  await db.insert(attendees).values(party.map((each) => ({ ...each, ...common, bookingId: id })));
  await reopenPayment(tx, { ...lost, personId });
}
