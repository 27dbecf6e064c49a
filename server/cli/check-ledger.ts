import { INTEGRITY_CHECKS } from '#server/app.ts';
import { openFlags } from '#server/payments/core/owed-back.ts';
import { runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { readingDatabase } from '#server/platform/db/open-database.ts';
import type { Settings } from '#server/platform/environment.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { createLog } from '#server/platform/log.ts';
import { OperatorError } from '#server/platform/operator-error.ts';

export async function checkLedger(settings: Settings): Promise<void> {
  const { results, flags, recovering } = await readingDatabase(
    settings,
    createLog('error'),
    async ({ db }) => ({
      results: await runIntegrityChecks(db, INTEGRITY_CHECKS),
      flags: await openFlags(db),
      recovering: await isRecovering(db),
    }),
  );
  for (const { rule, offenderCount, examples } of results) {
    console.log(offenderCount === 0 ? `ok      ${rule}` : `BROKEN  ${rule} (${offenderCount})`);
    for (const example of examples) console.log(`          ${example}`);
  }
  for (const { kind, reference, amountMinor, currency } of flags) {
    console.log(`flagged ${reference}: ${kind}, ${amountMinor} minor units of ${currency}`);
  }
  const broken = results.filter((result) => result.offenderCount > 0).length;
  if (broken > 0) {
    throw new OperatorError(
      `${broken} of ${results.length} rules are broken. docs/operator/monitoring.md says what to do.`,
    );
  }
  console.log('The books agree.');
  if (recovering) {
    console.log(
      'They are not whole yet: what was paid since the backup is still to come from the gateway. Start the server, or run: offertory reconcile',
    );
  }
}
