import { asc, eq, inArray, sql } from 'drizzle-orm';
import { eraseRecipients } from '#server/messaging/broadcasts/personal-data.ts';
import { broadcastRecipients } from '#server/messaging/core/tables/broadcasts.ts';
import { erasePayerContacts } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { payments } from '#server/payments/core/tables/payments.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { attendees, bookings } from '../core/tables/events.ts';
import { lockBooking } from './booking-store.ts';
import { cancelAttendees } from './cancel-booking.ts';
import { showBookings } from './show-bookings.ts';

const ERASED = '—';

export async function describeOwnBookings(ctx: LocalContext, accountId: string): Promise<object[]> {
  const own = await ctx.db
    .select({ id: bookings.id })
    .from(bookings)
    .where(eq(bookings.accountId, accountId));
  return (await showBookings(ctx, idsOf(own))).map((booking) => ({
    ...booking,
    event: booking.event.name,
  }));
}

/** Unpaid bookings end. Tickets stay valid by their codes, for whoever holds them, and lose all that names anyone. */
export async function eraseBookings(tx: PaymentTx, accountId: string): Promise<void> {
  const { db } = tx;
  const own = await db
    .select()
    .from(bookings)
    .where(eq(bookings.accountId, accountId))
    .orderBy(asc(bookings.eventId));
  const ids = idsOf(own);
  // Every payment before any event, as a payment's own hooks take them.
  await db
    .select({ id: payments.id })
    .from(payments)
    .where(inArray(payments.id, ids))
    .orderBy(asc(payments.id))
    .for('no key update');
  for (const { id } of own.filter(
    ({ status }) => status !== 'confirmed' && status !== 'cancelled',
  )) {
    const locked = await lockBooking(db, id);
    if (locked.booking.status !== 'confirmed') await cancelAttendees(tx, locked, { percent: 100 });
  }
  await eraseRecipients(
    db,
    sql`${broadcastRecipients.personId} is null and (${broadcastRecipients.phone}, ${broadcastRecipients.broadcastId}) in (
      select attendees.phone, m.id from attendees join event_messages m on m.event_id = attendees.event_id
      where ${inArray(attendees.bookingId, ids)})`,
  );
  await db
    .update(attendees)
    .set({ name: ERASED, phone: null, answers: [] })
    .where(inArray(attendees.bookingId, ids));
  await erasePayerContacts(db, ids);
}
