import { entriesBalance } from '#server/books/core/integrity.ts';
import { rebuildTotals } from '#server/books/core/rebuild-totals.ts';
import { runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { readingDatabase } from '#server/platform/db/open-database.ts';
import type { Settings } from '#server/platform/environment.ts';
import { createLog } from '#server/platform/log.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import { withDatabase } from './without-server.ts';

export async function rebuild(settings: Settings): Promise<void> {
  const [unbalanced] = await readingDatabase(settings, createLog('error'), ({ db }) =>
    runIntegrityChecks(db, [entriesBalance]),
  );
  if (unbalanced?.offenderCount !== 0) {
    throw new OperatorError(
      'The ledger itself is damaged, so its totals may be the only right figures left. ' +
        'Nothing was changed. Run check-ledger, and see docs/operator/monitoring.md.',
    );
  }
  const { days, periods } = await withDatabase(settings, rebuildTotals);
  console.log(
    days + periods === 0
      ? 'Every total already equals the ledger. Nothing was changed.'
      : `Days summed again: ${days}. Counts of givers made again: ${periods}. Now run check-ledger.`,
  );
}
