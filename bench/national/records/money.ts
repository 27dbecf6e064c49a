import { PLACE_COLUMNS } from '../functions.ts';
import { postingSql } from '../ledger.ts';
import { ADMIN, type RecordSet } from './record-set.ts';

/** Far enough away that no sweeper asks the gateway about it while something is measured. */
const NEVER_DUE = `now() + interval '10 years'`;

/** One in so many of some gifts, and always the largest assembly's latest, as the table `picked`. */
function pickGifts(oneIn: number, which: string): string {
  return `create temp table picked on commit drop as
    select row_number() over (order by id) as n, id, reference, person_id, ${PLACE_COLUMNS}, method, posted_day as day, created_at as at,
      giving_minor as minor, posted_day > current_date - 30 as is_recent
    from gifts where ${which} and (hashtext(reference) % ${oneIn} = 0 or id = (
      select id from gifts where church_id = bench.assembly_id(0) and ${which} order by posted_day desc, created_at desc limit 1))`;
}

/** One card payment in 200 is disputed, and none is lost. */
const DISPUTES: RecordSet = {
  table: 'disputes',
  statements: [
    pickGifts(200, `method = 'card' and status = 'success'`),
    `insert into disputes (id, gateway_dispute_id, payment_id, ${PLACE_COLUMNS}, status, amount_minor, category, due_at, opened_at, resolved_at, next_check_at)
     select bench.dispute_id(n, at), n::text, id, ${PLACE_COLUMNS}, case when is_recent then 'open' else 'won' end, minor, 'chargeback',
       at + interval '30 days', at, case when not is_recent then at + interval '20 days' end, case when is_recent then ${NEVER_DUE} end
     from picked`,
    'drop table picked',
    pickGifts(
      500,
      `method = 'mobile_money' and status = 'success' and posted_day > current_date - 14`,
    ),
    `insert into refunds (id, payment_id, attempt_reference, gateway_refund_id, amount_minor, status, origin, sent_at, next_check_at, created_at)
     select bench.open_refund_id(n, at), id, reference || '-1', 'open' || n, minor, 'pending', 'staff', at, ${NEVER_DUE}, at from picked`,
  ],
};

const OWED_BACK = `
  select bench.owed_id(n, at) as id, 'attempt:' || reference || '-1' as source, 'owed_back' as kind, id as subject_id, person_id,
    ${PLACE_COLUMNS}, method, day as gift_day, day as posted_day, at as posted_at,
    array['gateway_balance', 'owed_back'] as accounts, null::uuid[] as types, array[minor - 100, 100 - minor] as amounts
  from picked
  union all
  select bench.settled_id(n, at), 'settled:' || reference || '-1', 'owed_back_settled', id, person_id, ${PLACE_COLUMNS}, method, day, day + 2,
    at + interval '2 days', array['owed_back', 'settled_otherwise'], null, array[minor - 100, 100 - minor]
  from picked where not is_recent`;

/** One failed gift in 100 was paid a cedi short. Staff have settled all but the last month's. */
const FLAGS: RecordSet = {
  table: 'payment_flags',
  statements: [
    pickGifts(100, `status = 'failed' and posted_day < current_date`),
    `update payments set reason = 'amount_mismatch' where id in (select id from picked)`,
    `update attempts set state = 'owed_back', reason = 'amount_mismatch', transaction_id = 'short' || n, channel = picked.method, paid_at = at,
       paid_currency = 'GHS', requested_minor = minor - 100, paid_minor = minor - 100, fee_minor = 0
     from picked where payment_id = picked.id`,
    `insert into payment_flags (id, reference, kind, payment_id, amount_minor, currency, created_at, resolved_at, resolution, note, resolved_by)
     select bench.flag_id(n, at), reference || '-1', 'amount_mismatch', picked.id, minor - 100, 'GHS', at, done.*
     from picked left join lateral (
       select at + interval '2 days', 'settled', 'Handed back at the church', admin.person_id from ${ADMIN} where not is_recent) done on true`,
    ...postingSql(OWED_BACK),
    // One payout in 1,000 failed before it was made again.
    `insert into settlements (id, gateway_settlement_id, ${PLACE_COLUMNS}, status, day, currency, net_minor, deducted_minor, gift_count,
       gross_minor, fees_minor, unmatched, unmatched_minor, watched, review_note, reviewed_at, reviewed_flags)
     select bench.failed_payout_id(row_number() over (order by id), posted_at), 'F' || gateway_settlement_id, ${PLACE_COLUMNS}, 'failed', day, currency,
       net_minor, 0, 0, 0, 0, '[]', 0, false, review.note, review.at, coalesce(review.flags, '[]')
     from settlements left join lateral (
       select 'The bank was offline' as note, posted_at as at, '["failed"]'::jsonb as flags where day < current_date - 90) review on true
     where status = 'paid' and hashtext(gateway_settlement_id) % 1000 = 0`,
  ],
};

/** The largest assembly of each hundred banks each count the next day, but for the last fortnight's. */
const DEPOSITS: RecordSet = {
  table: 'cash_entries',
  statements: [
    `create temp table banked on commit drop as
     select bench.deposit_id(row_number() over (order by id), bench.noon(day + 1)) as id, row_number() over (order by id) as n, id as count_id,
       ${PLACE_COLUMNS}, day + 1 as day, (totals->>'to_bank_minor')::bigint as minor
     from counts where status = 'confirmed' and day < current_date - 14 and church_id in (select id from churches where code ~ '^AS(0|\\d+00)$')`,
    `insert into cash_entries (id, terms, church_id, kind, day, posted_day, amount_minor, detail, reference, recorded_by)
     select id, md5(id::text), church_id, 'deposit', day, day, minor, 'Invented Bank', 'SLIP' || n, bench.account_id(0) from banked`,
    'insert into deposit_parts (entry_id, count_id, amount_minor) select id, count_id, minor from banked',
    ...postingSql(`
      select bench.banking_id(n, bench.noon(day)) as id, 'cash:' || id as source, 'deposit' as kind, id as subject_id, null::uuid as person_id,
        ${PLACE_COLUMNS}, 'cash' as method, day as gift_day, day as posted_day, bench.noon(day) as posted_at,
        array['own_accounts', 'cash_in_hand'] as accounts, null::uuid[] as types, array[minor, -minor] as amounts
      from banked`),
  ],
};

/** Each assembly that has not signed the latest return has been reminded of it. */
const REMINDERS: RecordSet = {
  table: 'return_reminders',
  statements: [
    `insert into return_reminders (month, church_id, asked_at, waiting)
     select month, id, now(), false from churches c, (select max(month) as month from returns) latest
     where level = 'assembly' and not exists (select from returns r where r.church_id = c.id and r.month = latest.month)`,
  ],
};

export const MONEY_RECORDS = [DISPUTES, FLAGS, DEPOSITS, REMINDERS];
