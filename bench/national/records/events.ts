import { MEMBERS_PER_ACCOUNT, type Size } from '../size.ts';
import { ADMIN, everyNth, oneFor, withinLast, type RecordSet } from './record-set.ts';

const BLOCKS_PER_CENTER = 10;
const ROOMS_PER_BLOCK = 50;
const BEDS_PER_ROOM = 4;

/**
 * Free events, of which one in ten is still to come. The first is the national convention: one account in 60 has booked it
 * for two, and the first of those have beds. One account in ten has booked one of the others.
 */
export function eventRecords({ assemblies, members }: Size): RecordSet {
  const centers = oneFor(1000, assemblies);
  const events = oneFor(50, assemblies);
  return {
    table: 'events',
    statements: [
      `insert into event_centers (id, name, address, phone, currency)
       select bench.center_id(n), bench.town(n) || ' Retreat Centre ' || n, bench.town(n), bench.phone(n), 'GHS' from ${everyNth(1, centers)}`,
      `insert into event_blocks (id, center_id, name, sort_key, sex)
       select bench.block_id(n), bench.center_id(n / ${BLOCKS_PER_CENTER}), 'Block ' || n, lpad(n::text, 6, '0'), 'any'
       from ${everyNth(1, centers * BLOCKS_PER_CENTER)}`,
      `insert into event_rooms (id, block_id, name, sort_key, type, beds, price_minor)
       select bench.room_id(n), bench.block_id(n / ${ROOMS_PER_BLOCK}), 'Room ' || n, lpad(n::text, 6, '0'), 'Dormitory', ${BEDS_PER_ROOM}, 0
       from ${everyNth(1, centers * BLOCKS_PER_CENTER * ROOMS_PER_BLOCK)}`,
      `insert into events (id, name, description, place, center_id, start_day, end_day, fee_minor, church_id, currency, time_zone, refund_percent, status, created_at)
       select bench.event_id(n), case n when 0 then 'National Convention' else bench.town(n) || ' Retreat ' || n end, 'Three days of teaching.', bench.town(n),
         bench.center_id(n % ${centers}), day, day + 2, 0, bench.hq_id(0), 'GHS', 'Africa/Accra', 100, 'published', now()
       from ${everyNth(1, events)}, lateral (select current_date + case n % 10 when 0 then 60 + n::int else -3 - 2 * n::int end as day) held`,
      `create temp table booked on commit drop as
       select n, case n % ${MEMBERS_PER_ACCOUNT * 60} when 0 then 0 else 1 + n / 50 % ${events - 1} end as event, ${withinLast(60, 29)} as at
       from ${everyNth(MEMBERS_PER_ACCOUNT * 10, members)}`,
      `insert into bookings (id, request_id, terms, reference, event_id, account_id, person_id, status, total_minor, refund_rule, told_revision, created_at)
       select bench.booking_id(n), bench.booking_id(n), md5(n::text), bench.reference(-1 - n), bench.event_id(event), bench.account_id(n), bench.member_id(n),
         'confirmed', 0, jsonb_build_object('percent', 100, 'until', current_date), 0, at from booked`,
      `insert into attendees (id, booking_id, event_id, position, name, sex, phone, answers, price_minor, status, ticket_code, created_at)
       select bench.attendee_id(n + position), bench.booking_id(n), bench.event_id(event), position, bench.name(n + position),
         case position when 0 then 'female' else 'male' end, bench.phone(n + position), '[]', 0, 'confirmed', upper(md5('ticket' || n + position)), at
       from booked, generate_series(0, 1) position`,
      `insert into event_beds (event_id, room_id, number, attendee_id)
       select bench.event_id(0), bench.room_id(n / ${BEDS_PER_ROOM}), 1 + n % ${BEDS_PER_ROOM}, id
       from ${everyNth(1, BLOCKS_PER_CENTER * ROOMS_PER_BLOCK * BEDS_PER_ROOM)}
       left join (select id, row_number() over (order by id) - 1 as n from attendees where event_id = bench.event_id(0)) housed using (n)`,
      `update attendees set kind = '{"type": "Dormitory", "price_minor": 0}' where id in (select attendee_id from event_beds)`,
      `insert into ticket_scans (id, attendee_id, number, scanned_by, at)
       select bench.scan_id(row_number() over (order by t.id)), t.id, 1, admin.person_id, now()
       from attendees t, ${ADMIN} where event_id = bench.event_id(0) and position = 0`,
      `insert into event_messages (id, event_id, text, notified, sent_by, sent_at)
       select bench.event_message_id(n), bench.event_id(n), 'Please bring your own bedding.', 1, admin.person_id, now() from ${everyNth(1, events)}, ${ADMIN}`,
    ],
  };
}
