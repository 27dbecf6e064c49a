import { sql } from 'drizzle-orm';
import { onlyRow, queryRows, type Db } from './database.ts';

/**
 * Throws unless the database takes writes and has room for them. A write to a table would pass on a
 * full disk while its page had space, so this makes a query spill half a megabyte into a temporary file.
 */
export async function proveWritable(db: Db): Promise<void> {
  const { read_only: readOnly } = onlyRow(
    await queryRows<{ read_only: boolean }>(
      db,
      sql`select current_setting('transaction_read_only')::boolean as read_only, count(*)
          from set_config('work_mem', '64kB', true) as small,
               unnest(array_fill(rpad(small, 1000), array[512]))`,
    ),
  );
  if (readOnly) throw new Error('The database is read-only');
}
