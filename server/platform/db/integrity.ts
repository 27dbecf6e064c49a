import { sql, type SQL } from 'drizzle-orm';
import { NO_TIME_LIMITS, onSnapshot, queryRows, type Db } from './database.ts';

/** A rule that the data must keep, as a query for whatever breaks it. */
export interface IntegrityCheck {
  rule: string;
  /** Selects one text column, `offender`. */
  offenders: SQL;
}

export interface IntegrityResult {
  rule: string;
  offenderCount: number;
  examples: string[];
}

const MAX_EXAMPLES = 10;

/** Runs every check on one snapshot, so that gifts arriving meanwhile cause no false alarm. */
export function runIntegrityChecks(
  db: Db,
  checks: readonly IntegrityCheck[],
): Promise<IntegrityResult[]> {
  return onSnapshot(db, async (tx) => {
    await tx.execute(NO_TIME_LIMITS);
    const results: IntegrityResult[] = [];
    for (const { rule, offenders } of checks) {
      const rows = await queryRows<{ offender: string; total: number }>(
        tx,
        // Planned together with the limit, a check may get nested loops that take minutes.
        sql`with found as materialized (${offenders})
              select offender, count(*) over () as total from found
              order by offender limit ${MAX_EXAMPLES}`,
      );
      const examples = rows.map((row) => row.offender);
      results.push({ rule, offenderCount: rows[0]?.total ?? 0, examples });
    }
    return results;
  });
}
