import { TOTAL_SLOTS } from '#server/books/core/post-entry.ts';
import { PLACE_COLUMNS } from './functions.ts';

const FACTS = 'posted_day, kind, account, offering_type_id, method';

/** Posts entries, each given with the arrays `accounts`, `types` and `amounts`, and adds them to their churches' totals. */
export function postingSql(entries: string): string[] {
  const lines = `posted, unnest(amounts) with ordinality line (amount_minor, place),
    lateral (select accounts[place] as account, types[place] as offering_type_id) named`;
  return [
    `create temp table posted on commit drop as ${entries}`,
    `insert into ledger_entries (id, source, kind, subject_id, person_id, ${PLACE_COLUMNS}, currency, method, gift_day, posted_day, posted_at, line_count)
     select id, source, kind, subject_id, person_id, ${PLACE_COLUMNS}, 'GHS', method, gift_day, posted_day, posted_at, cardinality(amounts) from posted`,
    `insert into ledger_lines (entry_id, position, account, offering_type_id, amount_minor)
     select id, place - 1, account, offering_type_id, amount_minor from ${lines}`,
    `create temp table summed on commit drop as
     select ${FACTS}, ${PLACE_COLUMNS}, get_byte(uuid_send(id), 15) % ${TOTAL_SLOTS} as slot,
       sum(amount_minor)::bigint as minor, count(*) as lines, count(*) filter (where place = 1) as entries
     from ${lines} group by ${FACTS}, ${PLACE_COLUMNS}, slot order by posted_day, church_id`,
    `insert into ledger_totals (${FACTS}, ${PLACE_COLUMNS}, slot, currency, amount_minor, line_count, entry_count, rolled_minor, rolled_count, rolled_entries)
     select ${FACTS}, ${PLACE_COLUMNS}, slot, 'GHS', minor, lines, entries, minor, lines, entries from summed`,
    `insert into ledger_rollups (church_id, parent_id, hq_id, ${FACTS}, currency, amount_minor, line_count, entry_count)
     select above, parent_id, hq_id, ${FACTS}, 'GHS', sum(minor), sum(lines), sum(entries)
     from summed, lateral (values (district_id, area_id), (area_id, hq_id), (hq_id, null)) line (above, parent_id)
     where above is not null group by 1, 2, 3, ${FACTS} order by posted_day, above`,
  ];
}

const PERIOD_STARTS = {
  today: (day: string) => day,
  week: (day: string) => `${day} - extract(dow from ${day})::int`,
  month: (day: string) => `date_trunc('month', (${day})::timestamp)::date`,
  year: (day: string) => `date_trunc('year', (${day})::timestamp)::date`,
};

/** Counts each period's givers at every level. Only periods that a new gift can fall in keep their marks. */
export const GIVER_STEPS: string[][] = Object.entries(PERIOD_STARTS).flatMap(([period, startOf]) =>
  PLACE_COLUMNS.split(', ').map((level) => [
    `with firsts as (
       select ${level} as church_id, ${startOf('posted_day')} as period_start, person_id, min(posted_day) as day
       from ledger_entries where kind = 'gift' group by 1, 2, 3
     ), marked as (
       insert into ledger_giver_marks (period, period_start, church_id, currency, person_id)
       select '${period}', period_start, church_id, 'GHS', person_id from firsts where period_start >= ${startOf('(current_date - 7)')}
     )
     insert into ledger_givers (church_id, period, posted_day, currency, giver_count)
     select church_id, '${period}', day, 'GHS', count(*) from firsts group by day, church_id order by day`,
  ]),
);
