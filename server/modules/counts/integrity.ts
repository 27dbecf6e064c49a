import { sql } from 'drizzle-orm';
import type { IntegrityCheck } from '../../db/integrity.ts';

export const countChecks: IntegrityCheck[] = [
  {
    rule: 'Every line of a posted count is one gift, and no other count has any',
    offenders: sql`
      select distinct id::text as offender from (
        select c.id, (c.gift_ids->>(position::int - 1))::uuid as gift_id, c.day,
          (line->>'offering_type_id')::uuid as offering_type_id, c.status = 'reversed' as undone,
          (line->>'amount_minor')::bigint as amount_minor
        from counts c, jsonb_array_elements(c.lines) with ordinality lines (line, position)
        where c.status in ('confirmed', 'reversed')
        union all
        select c.id, g.id, g.gift_day, l.offering_type_id, g.status = 'refunded', -l.amount_minor
        from counts c join gifts g on g.sheet_id = c.id join gift_lines l on l.gift_id = g.id
      ) sides
      group by id, gift_id, day, offering_type_id, undone
      having sum(amount_minor) <> 0`,
  },
  {
    rule: 'Cash in the ledger equals what was counted and brought in, less what was banked and paid out',
    offenders: sql`
      select id::text as offender from (
        select coalesce(g.sheet_id, e.subject_id) as id, l.amount_minor
        from ledger_entries e join ledger_lines l on l.entry_id = e.id
        left join gifts g on g.id = e.subject_id and e.kind in ('gift', 'gift_refund')
        where l.account = 'cash_in_hand' and e.kind <> 'remittance'
        union all
        select id, -(totals->>'to_bank_minor')::bigint from counts where status = 'confirmed'
        union all
        select id, case kind when 'cash_in' then -amount_minor else amount_minor end
        from cash_entries where reversed_by is null
      ) sides
      group by id having sum(amount_minor) <> 0`,
  },
];
