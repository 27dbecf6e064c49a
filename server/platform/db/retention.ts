import { setImmediate as nextTurn } from 'node:timers/promises';
import { lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import type { Config, LocalContext } from '../context.ts';
import { queryRows } from './database.ts';

const BATCH_ROWS = 1000;

/** Tables that are thinned out, each with the rows that are due to go. Money and the audit trail never are. */
export type Retention = (now: Date, daysKept: Config['daysKept']) => [PgTable, SQL][];

/** With 0 days, rows are kept for good. */
export function olderThan(at: PgColumn, days: number, now: Date): SQL {
  return days === 0 ? sql`false` : lt(at, addMs(now, -days * DAY_MS));
}

/** Deletes a batch at a time, each in its own commit, and passes over rows that anything else is using. */
export async function purgeOldRecords(
  ctx: LocalContext,
  retentions: Retention[],
  stopping?: AbortSignal,
): Promise<void> {
  const now = ctx.clock.now();
  for (const [table, due] of retentions.flatMap((retention) =>
    retention(now, ctx.config.daysKept),
  )) {
    for (;;) {
      if (stopping?.aborted) return;
      const gone = await queryRows(
        ctx.db,
        sql`delete from ${table} where ctid = any (array(
              select ctid from ${table} where ${due} limit ${BATCH_ROWS} for update skip locked
            )) returning 1`,
      );
      if (gone.length < BATCH_ROWS) break;
      await nextTurn();
    }
  }
}
