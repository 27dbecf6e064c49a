import { sql, type SQL } from 'drizzle-orm';
import type { CheckScope, IntegrityCheck } from '#server/platform/db/integrity.ts';

/** After this many tries in a row, about a quarter of an hour, the gateway's silence is reported. */
export const MOST_LIST_FAILURES = 20;

/** The entries in scope, each with `whole_id`: its payment if it is about a part of one, else its subject. */
export function entriesByPayment({ changed }: CheckScope): SQL {
  return sql`(
    select *, subject_id as whole_id from ledger_entries where payment_id is null and ${changed('subject_id')}
    union all
    select *, payment_id from ledger_entries where payment_id is not null and ${changed('payment_id')})`;
}

export const paymentChecks: IntegrityCheck[] = [
  {
    rule: 'A payment is paid exactly when one of its attempts is',
    offenders: ({ changed }) => sql`
      select p.reference as offender
      from payments p left join attempts a on a.payment_id = p.id and a.state = 'paid'
      where (p.status in ('success', 'refunded')) <> (a.reference is not null) and ${changed('p.id')}`,
  },
  {
    rule: 'The ledger holds all that the gateway took and refunded, and its fees',
    offenders: (scope) => sql`
      select subject_id::text as offender from (
        select e.whole_id as subject_id, e.currency,
               case l.account when 'gateway_fees' then l.amount_minor else 0 end as fee_minor,
               l.amount_minor
        from ${entriesByPayment(scope)} e join ledger_lines l on l.entry_id = e.id
        where l.account in ('gateway_balance', 'gateway_fees', 'platform_fees')
          and e.kind not in ('settlement', 'refund_deduction')
        union all
        select payment_id, paid_currency, -fee_minor, -paid_minor
        from attempts where state in ('paid', 'owed_back') and ${scope.changed('payment_id')}
        union all
        select a.payment_id, a.paid_currency, 0, r.amount_minor
        from refunds r join attempts a on a.reference = r.attempt_reference
        where r.status = 'processed' and ${scope.changed('r.payment_id')}
      ) sides
      group by subject_id, currency
      having sum(amount_minor) <> 0 or sum(fee_minor) <> 0`,
  },
  {
    rule: 'Every refund that has not ended is being followed',
    offenders: ({ changed }) => sql`
      select id::text as offender from refunds
      where status in ('pending', 'needs_attention') and next_check_at is null and ${changed('payment_id')}`,
  },
  {
    rule: 'What the ledger owes back is what open flags hold, less what has gone back',
    offenders: sql`
      select payment_id::text as offender from (
        select e.subject_id as payment_id, e.currency, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id
        where l.account = 'owed_back' and e.subject_id in (select payment_id from payment_flags)
        union all
        select payment_id, currency, amount_minor - (
          select coalesce(sum(r.amount_minor), 0) from refunds r
          where r.payment_id = f.payment_id and r.attempt_reference = f.reference and r.status = 'processed')
        from payment_flags f where payment_id is not null and resolved_at is null
      ) sides
      group by payment_id, currency having sum(amount_minor) <> 0`,
  },
  {
    rule: 'All money that is owed back is flagged',
    offenders: ({ changed }) => sql`
      select a.reference as offender
      from attempts a left join payment_flags f on f.reference = a.reference
      where a.state = 'owed_back' and f.reference is null and ${changed('a.payment_id')}`,
  },
  {
    rule: "The gateway's list of transactions can be read",
    offenders: sql`
      select 'since ' || since::text as offender from reconciliations
      where ended_at is null and failures >= ${MOST_LIST_FAILURES}`,
  },
  {
    rule: 'The gateway confirms every payment in the books',
    offenders: sql`
      select reference as offender from payment_flags where kind = 'books_differ' and resolved_at is null`,
  },
];
