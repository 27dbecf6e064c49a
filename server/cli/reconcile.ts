import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { addMs, DAY_MS, SECOND_MS } from '#common/platform/durations.ts';
import { withPurposes, type AppContext } from '#server/app.ts';
import { openFlags } from '#server/payments/core/owed-back.ts';
import { beginReconciliation } from '#server/payments/core/recovery/reconciliation-store.ts';
import {
  reconciliations,
  type Reconciliation,
} from '#server/payments/core/tables/reconciliations.ts';
import { reconcile } from '#server/payments/reconciliation/reconcile.ts';
import { createConfig, createProviders, type ServerSettings } from '#server/platform/configure.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { readingDatabase } from '#server/platform/db/open-database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import type { Settings } from '#server/platform/environment.ts';
import { originOf } from '#server/platform/installation/claim-database.ts';
import { createLog } from '#server/platform/log.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import { startDemoProviders } from './demo.ts';
import { prepareToServe } from './ready-to-serve.ts';
import { withDatabase } from './without-server.ts';

const USUAL_DAYS = 7;
const MOST_FAILURES = 4;

function readSince(typed: string | undefined): Date {
  if (typed === undefined) return addMs(new Date(), -USUAL_DAYS * DAY_MS);
  if (!z.iso.date().safeParse(typed).success)
    throw new OperatorError(`--since takes a day such as 2027-01-31, and not "${typed}".`);
  return new Date(typed);
}

/** A server that is running takes turns at the same work. */
async function runToEnd(ctx: AppContext, since: Date): Promise<Reconciliation> {
  const begun = await beginReconciliation(ctx, { since });
  let shown = 0;
  for (;;) {
    await reconcile(ctx, AbortSignal.timeout(10 * SECOND_MS));
    const run = onlyRow([await findRow(ctx.db, reconciliations, reconciliations.id, begun.id)]);
    if (run.endedAt) return run;
    if (run.failures >= begun.failures + MOST_FAILURES) {
      throw new OperatorError(
        'The gateway did not give its list of transactions. Check PAYSTACK_SECRET_KEY and the network, and run this again. A running server keeps trying.',
      );
    }
    if (run.listed > shown) console.log(`Read ${(shown = run.listed)} transactions so far…`);
    await sleep(SECOND_MS / 4);
  }
}

function compare(settings: ServerSettings, since: Date): Promise<void> {
  return withDatabase(settings, async (plain) => {
    const providers = createProviders(settings, plain.log);
    const ctx = withPurposes({ ...plain, config: createConfig(settings), providers });
    const { listed, missing, recovered, since: from } = await runToEnd(ctx, since);
    console.log(`The gateway has ${listed} transactions since ${from.toISOString()}.`);
    if (missing > 0)
      console.log(
        `Brought back ${missing} that were missing, of which ${recovered} had been paid.`,
      );

    const unexplained = (await openFlags(ctx.db)).filter(({ paymentId }) => !paymentId);
    for (const { kind, reference, amountMinor, currency } of unexplained)
      console.log(`flagged ${reference}: ${kind}, ${amountMinor} minor units of ${currency}`);
    if (unexplained.length > 0) {
      throw new OperatorError(
        `${unexplained.length} of them differ from the books. See Flagged payments in the console.`,
      );
    }
    console.log("The books agree with the gateway's records.");
  });
}

export async function reconcileNow(settings: Settings, flags: { since?: string }): Promise<void> {
  const since = readSince(flags.since);
  const origin = await readingDatabase(settings, createLog('error'), ({ db }) => originOf(db));
  if (origin !== 'demo') return compare(prepareToServe(settings), since);

  const { sandbox, settings: demoSettings } = await startDemoProviders(settings);
  try {
    await compare(demoSettings, since);
  } finally {
    await sandbox.close();
  }
}
