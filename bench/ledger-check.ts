// Counts the rows that the full ledger check reads, and that a night reads after the busiest day of the last week.
import { parseArgs } from 'node:util';
import { sql } from 'drizzle-orm';
import { INTEGRITY_CHECKS } from '#server/app.ts';
import { CHANGES, clearScope, takeChanges } from '#server/console/core/ledger-changes.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { EVERYTHING, runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { openPostgres } from '#server/platform/db/open-postgres.ts';
import { createLog } from '#server/platform/log.ts';
import { startDataSets } from './support/data-sets.ts';

const { values: options } = parseArgs({
  options: { share: { type: 'string', default: '1' }, 'night-only': { type: 'boolean' } },
});

/** The data set is built with the triggers off, so this notes what they would have. */
const NOTE_A_DAY = sql`
  with posted as (
    select * from ledger_entries where posted_day = (
      select posted_day from ledger_entries where posted_day >= current_date - 7
      group by 1 order by count(*) desc limit 1)
  ), noted as (
    insert into ledger_changes select subject_id, null from posted union select church_id, posted_day from posted
  )
  select (select count(*) from posted) as posted, (select count(*) from ledger_entries) as all`;

interface Cost {
  rows: number;
  ms: number;
}

async function costOf(tx: Db, work: () => Promise<unknown>): Promise<Cost> {
  const query = sql`select sum(pg_stat_get_xact_tuples_returned(oid))::bigint as rows
    from pg_class where relnamespace = 'public'::regnamespace`;
  const soFar = async (): Promise<number> =>
    onlyRow(await queryRows<{ rows: number }>(tx, query)).rows;
  const [before, began] = [await soFar(), performance.now()];
  await work();
  return { ms: Math.round(performance.now() - began), rows: (await soFar()) - before };
}

function print(what: string, costs: Cost[]): void {
  const cells = costs.map(({ rows, ms }) => `${rows} in ${ms} ms`.padStart(26));
  console.log(`${cells.join('')}  ${what}`);
}

async function measure(tx: Db): Promise<void> {
  // What parallel workers read would not be counted.
  await tx.execute(sql`set local max_parallel_workers_per_gather = 0`);
  const { posted, all } = onlyRow(await queryRows<{ posted: number; all: number }>(tx, NOTE_A_DAY));
  const scopes = options['night-only'] ? [CHANGES] : [CHANGES, EVERYTHING];
  console.log(
    `Rows read by a night after ${posted} of ${all} entries${scopes.length > 1 ? ', and by the full check' : ''}`,
  );
  const taking = await costOf(tx, () => takeChanges(tx));
  print('Taking the changes', [taking]);
  let totals = scopes.map((scope) => (scope === CHANGES ? taking : { rows: 0, ms: 0 }));
  for (const check of INTEGRITY_CHECKS) {
    const costs: Cost[] = [];
    for (const scope of scopes)
      costs.push(
        await costOf(tx, async () => {
          const { offenderCount } = onlyRow(await runIntegrityChecks(tx, [check], scope));
          if (offenderCount > 0) throw new Error(`Broken: ${check.rule}`);
        }),
      );
    print(check.rule, costs);
    totals = totals.map(({ rows, ms }, at) => ({
      rows: rows + (costs[at]?.rows ?? 0),
      ms: ms + (costs[at]?.ms ?? 0),
    }));
  }
  print('In all', totals);
}

const dataSets = startDataSets();
try {
  const database = await openPostgres(
    await dataSets.open(Number(options.share)),
    createLog('error'),
  );
  await database.db
    .transaction(measure)
    .then(() => clearScope(database.db))
    .finally(() => database.close());
} finally {
  dataSets.stop();
}
