import { and, eq, ne, sql, type SQL } from 'drizzle-orm';
import type { Overview } from '#common/events/api/event-desk.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import type { Principal } from '#server/platform/principal.ts';
import { NEEDS_ATTENTION } from '../bookings/booking-store.ts';
import { readEvent } from '../core/event-store.ts';
import { attendees, bookings, type EventRecord } from '../core/tables/events.ts';
import { AT_GATE } from './list-registrations.ts';

type Income = NonNullable<Overview['income']>;
type GateCounts = Pick<
  Overview,
  'confirmed_count' | 'held_count' | 'checked_in_count' | 'used_twice_count'
>;

export async function countAttendees(db: Db, eventId: string): Promise<GateCounts> {
  const confirmed = eq(attendees.status, 'confirmed');
  const those = (where: SQL | undefined): SQL<number> => sql`count(*) filter (where ${where})`;
  const counts = {
    confirmed_count: those(confirmed),
    held_count: those(eq(attendees.status, 'held')),
    checked_in_count: those(and(confirmed, AT_GATE.in)),
    used_twice_count: those(AT_GATE.twice),
  };
  return onlyRow(await db.select(counts).from(attendees).where(eq(attendees.eventId, eventId)));
}

async function readIncome(db: Db, { id, currency }: EventRecord): Promise<Income> {
  const total = (condition: SQL): SQL =>
    sql`coalesce(sum(l.amount_minor) filter (where ${condition}), 0)::bigint`;
  const rows = await queryRows<Omit<Income, 'currency'>>(
    db,
    sql`select -${total(sql`l.account = 'event_fees' and e.kind = 'event_fee'`)} as received_minor,
        ${total(sql`l.account = 'event_fees' and e.kind = 'event_refund'`)} as refunded_minor,
        ${total(sql`l.account in ('gateway_fees', 'platform_fees')`)} as fees_minor,
        ${total(sql`l.account = 'gateway_balance'`)} as net_minor
      from bookings b
      join ledger_entries e on e.subject_id = b.id and e.kind in ('event_fee', 'event_refund')
      join ledger_lines l on l.entry_id = e.id
      where b.event_id = ${id}`,
  );
  return { ...onlyRow(rows), currency };
}

export async function readOverview(
  db: Db,
  eventId: string,
  { ability }: Principal,
): Promise<Overview> {
  const event = await readEvent(db, eventId);
  const own = eq(bookings.eventId, eventId);
  return {
    ...(await countAttendees(db, eventId)),
    attention_count: await db.$count(bookings, and(own, NEEDS_ATTENTION)),
    ending_count:
      event.status === 'cancelled'
        ? await db.$count(bookings, and(own, ne(bookings.status, 'cancelled')))
        : 0,
    income: ability.can('Event:CanOrganise', { _id: eventId }) ? await readIncome(db, event) : null,
  };
}
