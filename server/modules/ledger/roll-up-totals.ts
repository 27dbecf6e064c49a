import { sql } from 'drizzle-orm';
import type { LocalContext } from '../../context.ts';
import { lockKey, onlyRow, queryRows } from '../../db/database.ts';

const BATCH_SIZE = 2000;
const MAX_BATCHES = 50;

// A row that a gift is adding to right now is skipped, and found by the next run.
const ROLL_BATCH = sql`
  with due as (
    select ctid as row_id, amount_minor - rolled_minor as new_minor,
           line_count - rolled_count as new_count
    from ledger_totals where line_count <> rolled_count
    limit ${BATCH_SIZE} for update skip locked
  ), marked as (
    update ledger_totals t set rolled_minor = t.amount_minor, rolled_count = t.line_count
    from due where t.ctid = due.row_id
    returning t.*, due.new_minor, due.new_count
  ), added as (
    insert into ledger_rollups (church_id, posted_day, currency, kind, account, offering_type_id,
                                method, amount_minor, line_count)
    select above, posted_day, currency, kind, account, offering_type_id, method,
           sum(new_minor), sum(new_count)
    from marked, unnest(array[district_id, area_id, hq_id]) above
    where above is not null
    group by 1, 2, 3, 4, 5, 6, 7
    on conflict on constraint ledger_rollups_key do update
    set amount_minor = ledger_rollups.amount_minor + excluded.amount_minor,
        line_count = ledger_rollups.line_count + excluded.line_count
  )
  select count(*) as rolled from marked`;

/** Carries what is new in churches' own totals up to the levels above them, as those then were. */
export async function rollUpTotals({ db }: LocalContext): Promise<void> {
  for (let batch = 0; batch < MAX_BATCHES; batch += 1) {
    const { rolled } = await db.transaction(async (tx) => {
      await lockKey(tx, 'ledger:roll-up');
      return onlyRow(await queryRows<{ rolled: number }>(tx, ROLL_BATCH));
    });
    if (rolled < BATCH_SIZE) return;
  }
}
