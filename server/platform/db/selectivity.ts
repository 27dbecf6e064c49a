import { sql, type SQL } from 'drizzle-orm';

/**
 * A condition between columns that few rows meet, for a partial index and the queries that use it.
 * PostgreSQL has no statistics on one, takes `a <> b` to hold for nearly every row, and so reads the
 * whole table. It takes an equality to hold for one row in 200.
 */
export function hintLowSelectivity(condition: SQL): SQL {
  return sql`((${condition})::int = 1)`;
}
