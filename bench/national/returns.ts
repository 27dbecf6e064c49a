import { PLACE, PLACE_COLUMNS } from './functions.ts';
import { postingSql } from './ledger.ts';
import type { Size } from './size.ts';

const LAST_MONTH = `date_trunc('month', current_date - interval '1 month')::date`;
const SHARE = (basisPoints: number): string => `minor * ${basisPoints} / 10000`;

const REMITTED = `
  select bench.sent_id(number, recorded_at) as id, 'remittance:' || id as source, 'remittance' as kind, id as subject_id,
    null::uuid as person_id, ${PLACE_COLUMNS}, method, day as gift_day, day as posted_day, recorded_at as posted_at,
    array['remitted', 'own_accounts'] as accounts, null::uuid[] as types, array[amount_minor, -amount_minor] as amounts
  from sent
  union all
  select bench.taken_id(number, recorded_at), 'receipt:' || sent.id, 'remittance', sent.id, null, own.id, own.district_id, own.area_id,
    own.hq_id, method, day, day, recorded_at, array['own_accounts', 'remittances_received'], null, array[amount_minor, -amount_minor]
  from sent join (select id, district_id, area_id, hq_id from churches) own on own.id = receiver_id`;

/** Every month's return is signed, but for one assembly in five in the last. Shares are paid each half year. */
export function returnsSql({ assemblies }: Size, start: string): string[] {
  return [
    `insert into share_rules (id, hq_id, from_month, closing, fee_basis, default_shares, type_shares)
     values (bench.return_id(0), bench.hq_id(0), '${start.slice(0, 7)}', 'month_end', 'before_fees',
       '{"assembly_basis_points": 4000, "district_basis_points": 2000, "area_basis_points": 1500, "hq_basis_points": 2500}', '[]')`,
    `create temp table signed (id, first, last, ${PLACE_COLUMNS}) on commit drop as
     select bench.return_id(assembly, first), first::date, (first + interval '1 month -1 day')::date, ${PLACE}
     from generate_series(date '${start.slice(0, 7)}-01', ${LAST_MONTH}, interval '1 month') first, generate_series(0, ${assemblies - 1}) assembly
     where first < ${LAST_MONTH} or assembly % 5 <> 4 order by 1`,
    `insert into returns (id, church_id, hq_id, month, from_day, to_day, rule_id, status, signed_by, signed_at)
     select id, church_id, hq_id, to_char(first, 'YYYY-MM'), first, last, bench.return_id(0), 'signed', bench.member_id(0), bench.noon(last + 1) from signed`,
    `insert into ledger_closings select church_id, max(last) from signed group by 1`,
    `insert into return_lines (return_id, month, ${PLACE_COLUMNS}, currency, offering_type_id, cash_minor, online_minor, paper_minor,
       fees_minor, assembly_minor, district_minor, area_minor, hq_minor)
     select id, to_char(first, 'YYYY-MM'), ${PLACE_COLUMNS}, 'GHS', offering_type_id, cash, minor - cash, 0, 0,
       ${[4000, 2000, 1500, 2500].map(SHARE).join(', ')}
     from signed left join (
       select church_id, date_trunc('month', posted_day::timestamp)::date as first, offering_type_id,
         -sum(amount_minor)::bigint as all_minor, -sum(amount_minor) filter (where method = 'cash')::bigint as cash_only
       from ledger_totals where account = 'giving' group by 1, 2, 3
     ) given using (church_id, first), lateral (select coalesce(all_minor, 0) as minor, coalesce(cash_only, 0) as cash) known
     order by id`,
    `create temp table owed on commit drop as
     select ${PLACE_COLUMNS}, receiver_id, (left(month, 4)::int + 1 || '-01-01')::date - case when right(month, 2) < '07' then 184 else 0 end as day,
       sum(minor)::bigint as amount_minor
     from return_lines, lateral (values (district_id, district_minor), (area_id, area_minor), (hq_id, hq_minor)) parts (receiver_id, minor)
     group by 1, 2, 3, 4, 5, 6`,
    `create temp table sent on commit drop as
     select bench.remittance_id(number, recorded_at) as id, * from (
       select *, row_number() over (order by day, church_id, receiver_id) as number, bench.noon(day) as recorded_at, 'bank_transfer' as method
       from owed where day < current_date and amount_minor > 0) due`,
    `insert into remittances (id, ${PLACE_COLUMNS}, receiver_id, currency, amount_minor, day, method, paid_from, reference, status,
       recorded_by, recorded_at, decided_by, decided_at)
     select id, ${PLACE_COLUMNS}, receiver_id, 'GHS', amount_minor, day, method, 'own_accounts', 'SLIP' || number, 'confirmed',
       bench.member_id(0), recorded_at, bench.member_id(1), recorded_at from sent`,
    `insert into share_accounts (church_id, receiver_id, currency, shares_minor, paid_minor)
     select church_id, receiver_id, 'GHS', sum(amount_minor), coalesce(sum(amount_minor) filter (where day < current_date and amount_minor > 0), 0)
     from owed group by 1, 2`,
    ...postingSql(REMITTED),
  ];
}
