import { sql } from 'drizzle-orm';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';

export const settlementChecks: IntegrityCheck[] = [
  {
    rule: 'The bank in the ledger holds exactly the settlements that were paid',
    offenders: sql`
      select id::text as offender from (
        select e.subject_id as id, e.currency, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id where l.account = 'bank'
        union all
        select id, currency, -net_minor from settlements where status = 'paid'
      ) sides
      group by id, currency having sum(amount_minor) <> 0`,
  },
  {
    rule: 'Every paid settlement agrees with its payments and its deductions',
    offenders: sql`
      select s.gateway_settlement_id as offender
      from settlements s
      left join (
        select a.settlement_id, count(*) as gift_count, sum(a.paid_minor) as gross_minor,
               sum(a.fee_minor + p.platform_share_minor) as fees_minor
        from attempts a join payments p on p.id = a.payment_id group by 1
      ) held on held.settlement_id = s.id
      left join (
        select settlement_id, sum(amount_minor) as minor from refund_deductions group by 1
      ) deducted on deducted.settlement_id = s.id
      where s.status = 'paid' and (s.gift_count, s.gross_minor, s.fees_minor, s.refunds_minor)
        <> (coalesce(held.gift_count, 0), coalesce(held.gross_minor, 0),
            coalesce(held.fees_minor, 0), coalesce(deducted.minor, 0))`,
  },
  {
    rule: 'No failed settlement holds a payment or deducts a refund',
    offenders: sql`
      select gateway_settlement_id as offender from settlements s
      where status = 'failed' and (posted_at is not null
        or exists (select from attempts where settlement_id = s.id)
        or exists (select from refund_deductions where settlement_id = s.id))`,
  },
  {
    rule: "Every church's gateway balance is its unsettled payments, less the refunds that it owes",
    offenders: sql`
      select concat_ws(' ', church_id, currency) as offender from (
        select e.church_id, e.currency, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id
        where l.account = 'gateway_balance'
        union all
        select p.church_id, a.paid_currency, a.fee_minor + p.platform_share_minor - a.paid_minor
        from attempts a join payments p on p.id = a.payment_id
        left join settlements s on s.id = a.settlement_id
        where a.state in ('paid', 'owed_back') and s.posted_at is null
        union all
        select p.church_id, a.paid_currency, r.amount_minor - r.deducted_minor
        from refunds r join payments p on p.id = r.payment_id
        join attempts a on a.reference = r.attempt_reference
        where r.status = 'processed'
      ) sides
      group by church_id, currency having sum(amount_minor) <> 0`,
  },
];
