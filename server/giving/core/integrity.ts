import { sql } from 'drizzle-orm';
import { isNotMoved } from '#server/books/core/moved-entries.ts';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';

export const givingChecks: IntegrityCheck[] = [
  {
    rule: 'Every gift agrees with its lines and its payment',
    offenders: ({ changed, unlessFull }) => sql`
      select g.reference as offender
      from gifts g
      left join payments p on p.id = coalesce(g.shared_payment_id, g.id)
      left join (
        select gift_id, sum(amount_minor) as amount_minor, sum(refunded_minor) as refunded_minor
        from gift_lines where ${changed('gift_id')} group by gift_id
      ) l on l.gift_id = g.id
      left join (
        select shared_payment_id as id, sum(giving_minor + covered_fee_minor) as total_minor
        from gifts where shared_payment_id is not null
          and ${unlessFull(sql`shared_payment_id in (select shared_payment_id from gifts where ${changed('id')})`)}
        group by 1
      ) shared on shared.id = g.shared_payment_id
      where ${changed('g.id')} and (g.giving_minor is distinct from l.amount_minor
         or case when g.sheet_id is not null then p.id is not null
                 when shared.id is not null then (g.status, g.currency, g.church_id, shared.total_minor)
                      is distinct from (case when l.refunded_minor = l.amount_minor then 'refunded' else p.status end,
                                        p.currency, p.church_id, p.amount_minor)
                 else (g.status, g.currency, g.giving_minor + g.covered_fee_minor)
                      is distinct from (p.status, p.currency, p.amount_minor) end)`,
  },
  {
    rule: "Every gift that is credited to a member is credited to one on its own church's roll",
    offenders: ({ changed }) => sql`
      select g.reference as offender
      from gifts g join roll_entries r on r.id = g.entry_id where r.church_id <> g.church_id and ${changed('g.id')}`,
  },
  {
    rule: 'Every paid gift has the posted day and the place of its ledger entry',
    offenders: ({ changed }) => sql`
      select g.reference as offender
      from gifts g join ledger_entries e on e.subject_id = g.id and e.kind = 'gift'
      where (g.posted_day, g.district_id, g.area_id, g.hq_id)
            is distinct from (e.posted_day, e.district_id, e.area_id, e.hq_id)
        and ${isNotMoved(sql`e.source`)} and ${changed('g.id')}`,
  },
  {
    rule: 'Giving in the ledger equals the lines of paid gifts, less refunds',
    offenders: ({ changed }) => sql`
      select distinct gift_id::text as offender from (
        select e.subject_id as gift_id, e.church_id, e.currency, e.gift_day,
               l.offering_type_id, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id
        where l.account = 'giving' and ${changed('e.subject_id')}
        union all
        select g.id, g.church_id, g.currency, g.gift_day,
               l.offering_type_id, l.amount_minor - l.refunded_minor
        from gifts g join gift_lines l on l.gift_id = g.id
        where g.status in ('success', 'refunded') and ${changed('g.id')}
      ) sides
      group by gift_id, church_id, currency, gift_day, offering_type_id
      having sum(amount_minor) <> 0`,
  },
];
