import { sql } from 'drizzle-orm';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';

export const eventChecks: IntegrityCheck[] = [
  {
    rule: 'Every booking agrees with its attendees and its payment',
    offenders: ({ changed }) => sql`
      select b.reference as offender
      from bookings b
      left join payments p on p.id = b.id
      left join (
        select booking_id, sum(price_minor) as minor, min(status) filter (where status <> 'cancelled') as least,
               max(status) filter (where status <> 'cancelled') as most
        from attendees where ${changed('booking_id')} group by booking_id
      ) t on t.booking_id = b.id
      where ${changed('b.id')} and ((b.total_minor, b.total_minor, b.status, b.status, b.paid_minor) is distinct from (
              t.minor, coalesce(p.amount_minor, 0), coalesce(t.least, 'cancelled'), coalesce(t.most, 'cancelled'),
              case when p.status in ('success', 'refunded') then p.amount_minor else 0 end)
         or (b.status <> 'cancelled' and (b.status in ('confirmed', 'unplaced')) <> (b.paid_minor = b.total_minor)))`,
  },
  {
    rule: 'Event fees in the ledger equal what bookings paid, less refunds',
    offenders: ({ changed }) => sql`
      select id::text as offender from (
        select e.subject_id as id, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id
        where l.account = 'event_fees' and ${changed('e.subject_id')}
        union all
        select p.id, a.paid_minor - p.refunded_minor
        from payments p join attempts a on a.payment_id = p.id and a.state = 'paid'
        where p.purpose = 'booking' and ${changed('p.id')}
      ) sides
      group by id having sum(amount_minor) <> 0`,
  },
  {
    rule: 'No event is over its capacity, and only those with a place have a bed',
    offenders: ({ changed }) => sql`
      select e.id::text as offender from events e
      where ${changed('e.id')} and (
        e.capacity < (select count(*) from attendees t where t.event_id = e.id and t.status in ('held', 'confirmed'))
         or exists (
           select from event_beds b join attendees t on t.id = b.attendee_id
           where b.event_id = e.id and (t.event_id <> e.id or t.status not in ('held', 'confirmed'))))`,
  },
];
