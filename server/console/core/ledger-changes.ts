import { sql, type SQL } from 'drizzle-orm';
import { NO_TIME_LIMITS, type Db } from '#server/platform/db/database.ts';
import type { CheckScope } from '#server/platform/db/integrity.ts';
import { ledgerCheckScope } from './tables/records.ts';

const CHANGED_DAYS = 'select id, day from ledger_check_scope where day is not null';

function changed(id: string): SQL {
  return sql.raw(`${id} in (select id from ledger_check_scope where day is null)`);
}

/** The changes that `takeChanges` has taken. */
export const CHANGES: CheckScope = {
  changed,
  changedDay: (churchId, day) => sql.raw(`(${churchId}, ${day}) in (${CHANGED_DAYS})`),
  // Each church is named, since the indexes begin with it.
  anyChangedDay: (churchId, day) =>
    sql.raw(`(${churchId}, ${day}) in (
      select churches.id, day from churches, (select distinct day from (${CHANGED_DAYS}) days) days)`),
  unlessFull: (condition) => condition,
};

/** The other records that a change can put in the wrong. Each list may build on those before it. */
const DEPENDENTS = [
  sql`select unnest(array[shared_payment_id, sheet_id]) from gifts where ${changed('id')}`,
  sql`select id from gifts where shared_payment_id is not null and ${changed('shared_payment_id')}`,
  sql`select settlement_id from attempts where ${changed('payment_id')}`,
  sql`select event_id from bookings where ${changed('id')}`,
  sql`select id from returns where rule_id in (select id from share_rules where ${changed('id')})`,
  sql`select r.id from returns r join (${sql.raw(CHANGED_DAYS)}) days
      on r.church_id = days.id and days.day between r.from_day and r.to_day`,
  sql`select church_id from counts where ${changed('id')}`,
  sql`select church_id from cash_entries where ${changed('id')}`,
  sql`select church_id from returns where ${changed('id')}`,
  sql`select unnest(array[church_id, receiver_id]) from remittances where ${changed('id')}`,
];

const ANALYZE = sql`analyze ledger_check_scope`;

/**
 * Adds the changes that have been committed to the scope. No clock decides it: a change waits for
 * however many nights are missed, and one that commits later stays for the next check.
 */
export async function takeChanges(tx: Db): Promise<void> {
  const steps = [
    NO_TIME_LIMITS,
    sql`with taken as (delete from ledger_changes returning id, day)
        insert into ledger_check_scope (id, day) select distinct id, day from taken on conflict do nothing`,
    ANALYZE,
    ...DEPENDENTS.map(
      (ids) => sql`insert into ledger_check_scope (id)
        select distinct id from (${ids}) found (id) where id is not null on conflict do nothing`,
    ),
    ANALYZE,
  ];
  for (const step of steps) await tx.execute(step);
}

export async function clearScope(tx: Db): Promise<void> {
  await tx.delete(ledgerCheckScope);
}
