import { asc, eq, inArray, type SQLWrapper } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { bookings, events } from './tables/events.ts';

/** For money screens, where a payment may be a booking's and not a gift's. The earliest event comes first. */
export async function eventsOfPayments(
  db: Db,
  paymentIds: string[] | SQLWrapper,
): Promise<Map<string, { _id: string; name: string }>> {
  const rows = await db
    .select({ id: bookings.id, _id: events.id, name: events.name })
    .from(bookings)
    .innerJoin(events, eq(events.id, bookings.eventId))
    .where(inArray(bookings.id, paymentIds))
    .orderBy(asc(events.startDay));
  return new Map(rows.map(({ id, ...event }) => [id, event]));
}
