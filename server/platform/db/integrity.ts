import { sql, type SQL } from 'drizzle-orm';
import { NO_TIME_LIMITS, onSnapshot, queryRows, type Db } from './database.ts';

/**
 * Conditions that narrow a check to some records. Each takes the names of columns. A rule that
 * sums several tables must narrow all of them by the key that it groups by, or it raises false alarms.
 */
export interface CheckScope {
  /** The id is that of a changed record, or of a church whose cash or returns have changed. */
  changed: (id: string) => SQL;
  /** This church has new entries on this posted day. */
  changedDay: (churchId: string, day: string) => SQL;
  /** Any church has new entries on this posted day. */
  anyChangedDay: (churchId: string, day: string) => SQL;
  /** A condition that the full check does without. */
  unlessFull: (condition: SQL) => SQL;
}

const always = (): SQL => sql`true`;
export const EVERYTHING: CheckScope = {
  changed: always,
  changedDay: always,
  anyChangedDay: always,
  unlessFull: always,
};

/** A rule that the data must keep, as a query for whatever breaks it. */
export interface IntegrityCheck {
  rule: string;
  /** Selects one text column, `offender`. One that reads few rows at any size needs no scope. */
  offenders: SQL | ((scope: CheckScope) => SQL);
}

export function offendersIn(scope: CheckScope, { offenders }: IntegrityCheck): SQL {
  return typeof offenders === 'function' ? offenders(scope) : offenders;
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
  scope = EVERYTHING,
): Promise<IntegrityResult[]> {
  return onSnapshot(db, async (tx) => {
    await tx.execute(NO_TIME_LIMITS);
    const results: IntegrityResult[] = [];
    for (const check of checks) {
      const rows = await queryRows<{ offender: string; total: number }>(
        tx,
        // Planned together with the limit, a check may get nested loops that take minutes.
        sql`with found as materialized (${offendersIn(scope, check)})
              select offender, count(*) over () as total from found
              order by offender limit ${MAX_EXAMPLES}`,
      );
      const examples = rows.map((row) => row.offender);
      results.push({ rule: check.rule, offenderCount: rows[0]?.total ?? 0, examples });
    }
    return results;
  });
}
