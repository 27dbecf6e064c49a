import { runIntegrityChecks } from '../db/integrity.ts';
import { readingDatabase } from '../db/open-database.ts';
import { createLog } from '../log.ts';
import { entriesBalance } from '../modules/ledger/integrity.ts';
import { rebuildTotals } from '../modules/ledger/rebuild-totals.ts';
import { OperatorError } from '../operator-error.ts';
import type { Settings } from '../settings.ts';
import { withoutServer } from './without-server.ts';

export async function rebuild(settings: Settings): Promise<void> {
  const [unbalanced] = await readingDatabase(settings, createLog('error'), ({ db }) =>
    runIntegrityChecks(db, [entriesBalance]),
  );
  if (unbalanced?.offenderCount !== 0) {
    throw new OperatorError(
      'The ledger itself is damaged, so its totals may be the only right figures left. ' +
        'Nothing was changed. Run check-ledger, and see docs/monitoring.md.',
    );
  }
  const { days, periods } = await withoutServer(settings, rebuildTotals);
  console.log(
    days + periods === 0
      ? 'Every total already equals the ledger. Nothing was changed.'
      : `Days summed again: ${days}. Counts of givers made again: ${periods}. Now run check-ledger.`,
  );
}
