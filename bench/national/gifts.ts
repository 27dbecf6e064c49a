import { addDays } from '#common/platform/days.ts';
import { splitByWeights, sum } from '#common/platform/money/split.ts';
import { PLACE_COLUMNS } from './functions.ts';
import { postingSql } from './ledger.ts';
import { DAYS, MEMBERS_PER_ACCOUNT, type Size } from './size.ts';

export interface GivingDay {
  day: string;
  /** The number of its first gift. */
  first: number;
  count: number;
}

/** Four gifts in five come on a Sunday. */
const SUNDAY_WEIGHT = 24;

export function givingDays({ gifts }: Size, start: string): GivingDay[] {
  const days = Array.from({ length: DAYS }, (_, index) => addDays(start, index));
  const weights = days.map((day) => (new Date(day).getUTCDay() === 0 ? SUNDAY_WEIGHT : 1));
  const counts = splitByWeights(gifts, weights);
  return days.map((day, index) => ({
    day,
    first: sum(counts.slice(0, index)),
    count: counts[index] ?? 0,
  }));
}

/**
 * What each gift of some days is, in the table `given`. Of a hundred, 70 are from accounts, 20 by member
 * number and 10 from guests; 15 are split; 5 fail. One assembly in ten also counts envelopes.
 */
function decide({ members }: Size, days: GivingDay[]): string {
  const listed = days.map(
    ({ day, first, count }) => `('${day}'::date, ${first}::bigint, ${count})`,
  );
  return `create temp table given on commit drop as
    with numbered as (
      select n, day, bench.noon(day) - interval '5 hours' + (n - first) * interval '8 hours' / count as at, bench.chance(n, 10) as who,
        floor(bench.chance(n, 11) ^ 2 * ${members})::bigint * 1000003 % ${members} as anyone
      from (values ${listed.join(', ')}) days (day, first, count), generate_series(first, first + count - 1) n
    ), placed as materialized (
      select *, bench.assembly_of(member) as assembly
      from numbered, lateral (select anyone - case when who < 0.7 then anyone % ${MEMBERS_PER_ACCOUNT} else 0 end as member) own
    ), chosen as materialized (
      select *, assembly % 10 = 0 and extract(dow from day) = 0 and who between 0.2 and 0.9 as cash,
        (ARRAY[5, 10, 20, 20, 50, 50, 100, 200])[1 + floor(8 * bench.chance(n, 12))] * 100 + 100 * floor(40 * bench.chance(n, 13) ^ 8)::bigint as minor,
        floor(4 * bench.chance(n, 14) ^ 2)::int as kind, bench.chance(n, 15) as fate
      from placed
    )
    select n, day, at, assembly, member, cash, minor, bench.gift_id(n, at) as id, bench.reference(n) as reference,
      bench.assembly_id(assembly) as church_id, bench.district_of(assembly) as district_id, bench.area_of(assembly) as area_id,
      bench.hq_id(0) as hq_id, who >= 0.9 and not cash as guest,
      case when who >= 0.9 and not cash then bench.guest_id(n, at) else bench.member_id(member) end as person_id,
      case when who < 0.7 and not cash then bench.account_id(member) end as account_id,
      case when cash then 'cash' when bench.chance(n, 16) < 0.12 then 'card' else 'mobile_money' end as method,
      case when cash then 'success' when fate < 0.05 then 'failed' when fate < 0.0505 and day < current_date - 4 then 'refunded' else 'success' end as status,
      types[1 + kind] as type_id, types[1 + (kind + 1) % 4] as other_type_id,
      case when not cash and bench.chance(n, 17) < 0.15 then minor / 500 * 100 else 0 end as other_minor,
      case when cash then 0 else ceil(minor * 0.0195)::bigint end as fee_minor,
      case when cash then bench.count_id(assembly, bench.noon(day)) end as sheet_id,
      case when not cash and fate >= 0.05 and day < current_date - 1 then bench.settlement_id(assembly, bench.noon(day + 1)) end as settlement_id
    from chosen, (select array_agg(id order by position) as types from offering_types) shipped`;
}

const PAID = `status <> 'failed'`;

const ANONYMOUS = '(n % 33 = 0 and not cash)';
const CREDITED = `not guest and not ${ANONYMOUS}`;

const RECORDS = [
  `insert into people (id, kind, phone, created_at) select person_id, 'guest', bench.phone(member), at from given where guest`,
  `insert into gifts (id, device_gift_id, terms, tie, reference, account_id, owner_id, entry_id, credited_by, wallet, person_id, ${PLACE_COLUMNS}, gift_day, posted_day,
     status, currency, giving_minor, covered_fee_minor, method, channel, sheet_id, note, anonymous, member_number, language,
     receipt_phone, tapped_at, created_at, received_at, changed_at)
   select id, md5(n::text)::uuid, case when cash then '' else md5(reference) || 'termsdigest' end,
     case when not cash then hashint8extended(n, 18) & 68719476735 end, reference, account_id, account_id,
     case when ${CREDITED} then bench.entry_id(member) end,
     case when ${CREDITED} then case when cash then 'count' when account_id is null then 'number' else 'account' end end,
     case when not ${ANONYMOUS} and method = 'mobile_money' and ${PAID} then bench.phone(member) end, person_id, ${PLACE_COLUMNS}, day, day,
     status, 'GHS', minor, 0, method, case when not cash then 'app' end, sheet_id,
     case when n % 40 = 0 then 'In memory of ' || bench.name(n) end, ${ANONYMOUS},
     case when account_id is null and not guest then (member % 10000)::text end, 'en',
     case when not cash then bench.phone(member) end, at, at, case when ${PAID} then at end, at
   from given`,
  `insert into gift_lines (gift_id, position, offering_type_id, amount_minor, refunded_minor)
   select id, position, line_type_id, line_minor, case status when 'refunded' then line_minor else 0 end
   from given, lateral (values (0, type_id, minor - other_minor), (1, other_type_id, other_minor)) lines (position, line_type_id, line_minor)
   where line_minor > 0`,
  `insert into payments (id, purpose, reference, church_id, person_id, amount_minor, platform_share_minor, refunded_minor,
     currency, return_path, status, reason, attempt_number, lapses_at, created_at)
   select id, 'gift', reference, church_id, person_id, minor, 0, case status when 'refunded' then minor else 0 end, 'GHS',
     '/give/' || reference, status, case status when 'failed' then 'declined' end, 1, at + interval '7 days', at
   from given where not cash`,
  `insert into attempts (reference, payment_id, number, method, phone, network, address_key, state, subaccount_code, created_at,
     sent_at, transaction_id, channel, paid_at, paid_currency, requested_minor, paid_minor, fee_minor, settlement_id)
   select reference || '-1', id, 1, method, case when method <> 'card' then bench.phone(member) end,
     case when method <> 'card' then 'mtn' end, left(md5(assembly::text), 22), coalesce(paid.state, 'failed'), 'ACCT_AS' || assembly,
     at, at, paid.transaction_id, paid.channel, paid.paid_at, paid.currency, paid.total, paid.total, paid.fee, settlement_id
   from given left join lateral (
     select 'paid' as state, n::text as transaction_id, method as channel, at as paid_at, 'GHS' as currency, minor as total, fee_minor as fee
     where ${PAID}) paid on true
   where not cash`,
  `insert into refunds (id, payment_id, attempt_reference, gateway_refund_id, amount_minor, status, origin, created_at)
   select bench.refund_id(n, at), id, reference || '-1', n::text, minor, 'processed', 'staff', at + interval '3 days'
   from given where status = 'refunded'`,
  `insert into audit_entries (id, at, by_giver, action, subject_id, church_id, before, after)
   select entry_id, at, by_giver, action, id, church_id, before, after from given, lateral (values
     (bench.made_id(n, at), true, 'gift.made', null::jsonb,
       jsonb_build_object('total_minor', minor, 'currency', 'GHS')),
     (bench.received_id(n, at), false, 'gift.received', '{"status": "pending"}',
       jsonb_build_object('status', 'success', 'paid_minor', minor, 'fee_minor', fee_minor))
   ) entries (entry_id, by_giver, action, before, after)
   where not cash and (${PAID} or action = 'gift.made')`,
  `insert into messages (id, purpose, channel, recipient, text, status, tries, next_try_at, created_at)
   select bench.message_id(n, at), 'receipt:' || id, 'sms', bench.phone(member),
     'Thank you. Your gift was received. Reference ' || reference, 'sent', 1, at, at
   from given where not cash and ${PAID} and day > current_date - 60`,
  `create temp table paid_out on commit drop as
   select settlement_id as id, assembly, day + 1 as day, ${PLACE_COLUMNS}, count(*) as gifts, sum(minor)::bigint as gross, sum(fee_minor)::bigint as fees
   from given where settlement_id is not null group by 1, 2, 3, 4, 5, 6, 7 order by 1`,
  `insert into settlements (id, gateway_settlement_id, ${PLACE_COLUMNS}, status, day, currency, net_minor, deducted_minor, gift_count,
     gross_minor, fees_minor, unmatched, unmatched_minor, posted_at, watched)
   select id, to_char(day, 'YYMMDD') || assembly, ${PLACE_COLUMNS}, 'paid', day, 'GHS', gross - fees, 0, gifts, gross, fees, '[]', 0,
     bench.noon(day), false from paid_out`,
  `insert into counts (id, ${PLACE_COLUMNS}, status, day, posted_day, service, currency, cash, lines, gift_ids, difference_reason,
     totals, version, first_by, first_at, ever_signed, second_by, second_at, created_at)
   select sheet_id, ${PLACE_COLUMNS}, 'confirmed', day, day, 'Morning service', 'GHS',
     jsonb_build_array(jsonb_build_object('value_minor', 100, 'pieces', sum(minor) / 100)),
     jsonb_agg(jsonb_build_object('kind', 'envelope', 'offering_type_id', type_id, 'amount_minor', minor, 'person_id', person_id) order by n),
     jsonb_agg(id order by n), '',
     jsonb_build_object('counted_minor', sum(minor), 'entered_minor', sum(minor), 'difference_minor', 0, 'cheques_minor', 0,
       'wallet_minor', 0, 'giving_minor', sum(minor), 'to_bank_minor', sum(minor)),
     md5(sheet_id::text), bench.account_id(0), max(at), true, bench.account_id(${MEMBERS_PER_ACCOUNT}), max(at), max(at)
   from given where cash group by 1, 2, 3, 4, 5, day order by 1`,
];

const POSTINGS = `
  select bench.posting_id(n, at) as id, case when cash then 'direct:' || id else 'attempt:' || reference || '-1' end as source,
    'gift' as kind, id as subject_id, person_id, ${PLACE_COLUMNS}, method, day as gift_day, day as posted_day, at as posted_at,
    array[case when cash then 'cash_in_hand' else 'gateway_balance' end, 'giving', 'gateway_fees', 'giving', 'gateway_fees'] as accounts,
    array[null, type_id, type_id, other_type_id, other_type_id] as types,
    (array[minor - fee_minor, other_minor - minor, fee_minor - fee_minor * other_minor / minor, -other_minor, fee_minor * other_minor / minor]
      )[:case when cash then 2 when other_minor = 0 then 3 else 5 end] as amounts
  from given where ${PAID}
  union all
  select bench.reversal_id(n, at), 'refund:' || bench.refund_id(n, at), 'gift_refund', id, person_id, ${PLACE_COLUMNS}, method, day, day + 3,
    at + interval '3 days', array['gateway_balance', 'giving', 'giving'], array[null, type_id, other_type_id],
    array_remove(array[-minor, minor - other_minor, other_minor], 0)
  from given where status = 'refunded'
  union all
  select bench.payout_id(assembly, bench.noon(day)), 'settlement:' || id, 'settlement', id, null, ${PLACE_COLUMNS}, 'payout', day, day,
    bench.noon(day), array['bank', 'gateway_balance'], null, array[gross - fees, fees - gross]
  from paid_out`;

/** Whole days of giving, with all that the server would have written for them. */
export function giftsSql(size: Size, days: GivingDay[]): string[] {
  return [decide(size, days), ...RECORDS, ...postingSql(POSTINGS)];
}
