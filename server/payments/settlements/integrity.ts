import { sql } from 'drizzle-orm';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';
import { entriesByPayment } from '../core/integrity.ts';

export const settlementChecks: IntegrityCheck[] = [
  {
    rule: 'The bank in the ledger holds exactly the settlements that were paid',
    offenders: ({ changed }) => sql`
      select id::text as offender from (
        select e.subject_id as id, e.currency, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id
        where l.account = 'bank' and ${changed('e.subject_id')}
        union all
        select id, currency, -net_minor from settlements where status = 'paid' and ${changed('id')}
      ) sides
      group by id, currency having sum(amount_minor) <> 0`,
  },
  {
    rule: 'Every paid settlement agrees with its payments and its deductions',
    offenders: ({ changed }) => sql`
      select s.gateway_settlement_id as offender
      from settlements s
      left join (
        select a.settlement_id, count(*) as gift_count, sum(a.paid_minor) as gross_minor,
               sum(a.fee_minor + p.platform_share_minor) as fees_minor
        from attempts a join payments p on p.id = a.payment_id where ${changed('a.settlement_id')} group by 1
      ) held on held.settlement_id = s.id
      left join (
        select settlement_id, sum(amount_minor) as minor from refund_deductions where ${changed('settlement_id')} group by 1
      ) deducted on deducted.settlement_id = s.id
      where s.status = 'paid' and ${changed('s.id')} and (s.gift_count, s.gross_minor, s.fees_minor, s.refunds_minor)
        <> (coalesce(held.gift_count, 0), coalesce(held.gross_minor, 0),
            coalesce(held.fees_minor, 0), coalesce(deducted.minor, 0))`,
  },
  {
    rule: 'No failed settlement holds a payment or deducts a refund',
    offenders: ({ changed }) => sql`
      select gateway_settlement_id as offender from settlements s
      where status = 'failed' and ${changed('s.id')} and (posted_at is not null
        or exists (select from attempts where settlement_id = s.id)
        or exists (select from refund_deductions where settlement_id = s.id))`,
  },
  {
    // Each payment and each settlement agrees by itself, so that any of them can be checked without the rest.
    rule: "Every church's gateway balance is its unsettled payments, less the refunds that it owes",
    offenders: (scope) => sql`
      with received as not materialized (
        select a.payment_id, a.settlement_id, p.church_id, a.paid_currency,
               a.paid_minor - a.fee_minor - p.platform_share_minor as net_minor
        from attempts a join payments p on p.id = a.payment_id where a.state in ('paid', 'owed_back')
      ), refunded as not materialized (
        select r.*, p.church_id, a.paid_currency
        from refunds r join payments p on p.id = r.payment_id join attempts a on a.reference = r.attempt_reference
      ), deducted as not materialized (
        select r.payment_id, d.settlement_id, r.church_id, r.paid_currency, d.amount_minor as minor
        from refund_deductions d join refunded r on r.id = d.refund_id
      )
      select concat_ws(' ', church_id, currency) as offender from (
        select e.church_id, e.currency, l.amount_minor
        from ${entriesByPayment(scope)} e join ledger_lines l on l.entry_id = e.id
        where l.account = 'gateway_balance'
        union all
        select church_id, paid_currency, -net_minor from received where ${scope.changed('payment_id')}
        union all
        select a.church_id, a.paid_currency, a.net_minor
        from received a join settlements s on s.id = a.settlement_id
        where s.posted_at is not null and ${scope.changed('s.id')}
        union all
        select church_id, paid_currency, amount_minor - deducted_minor
        from refunded where status = 'processed' and ${scope.changed('payment_id')}
        union all
        select church_id, paid_currency, minor from deducted where ${scope.changed('payment_id')}
        union all
        select church_id, paid_currency, -minor from deducted where ${scope.changed('settlement_id')}
      ) sides
      group by church_id, currency having sum(amount_minor) <> 0`,
  },
];
