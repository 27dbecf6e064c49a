import { sql } from 'drizzle-orm';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';

/** A district can keep an assembly's returns before anyone is approved for it, which fixes its currency. */
export async function unclaimedWithBooks(db: Db): Promise<Set<string>> {
  const found = await queryRows<{ id: string }>(
    db,
    sql`select id from churches where status = 'unclaimed' and (
      exists (select from ledger_totals where church_id = churches.id)
      or exists (select from share_accounts where church_id = churches.id))`,
  );
  return new Set(idsOf(found));
}
