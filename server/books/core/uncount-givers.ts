import { sql } from 'drizzle-orm';
import { textList } from '#server/platform/db/batches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { COUNTED_IN_PERIOD, GIVER_SLOTS, PERIOD_START } from './roll-up-totals.ts';

/**
 * Takes the givers of some entries that were just cancelled out of each period in which they gave
 * nothing else that is counted. Call with `ROLL_UP_LOCK` held.
 */
export async function uncountGivers(tx: Db, sources: string[]): Promise<void> {
  await tx.execute(sql`
    with cancelled as (
      select * from ledger_entries where kind = 'gift' and person_id is not null
        and source in ${textList(sources)}
    ), never_counted as (
      delete from ledger_uncounted where entry_id in (select id from cancelled) returning entry_id
    ), gone as (
      select period, own.period_start, counted_at as church_id, currency, person_id, min(posted_day) as posted_day
      from cancelled given, ${GIVER_SLOTS}, lateral (select ${PERIOD_START} as period_start) own
      where counted_at is not null and given.id not in (table never_counted)
        and not exists (${COUNTED_IN_PERIOD})
      group by 1, 2, 3, 4, 5
    ), unmarked as (
      delete from ledger_giver_marks
      where (period, period_start, church_id, currency, person_id) in (
        select period, period_start, church_id, currency, person_id from gone)
    )
    insert into ledger_givers (church_id, period, posted_day, currency, giver_count)
    select church_id, period, posted_day, currency, -count(*) from gone group by 1, 2, 3, 4
    on conflict on constraint ledger_givers_key do update
      set giver_count = ledger_givers.giver_count + excluded.giver_count`);
}
