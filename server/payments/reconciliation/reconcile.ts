import { sql } from 'drizzle-orm';
import { addMs, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { takeLease, type Lease } from '#server/platform/jobs/lease.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { alertAdmins } from '../core/alert-admins.ts';
import type { PaymentContext } from '../core/purpose.ts';
import {
  IS_RUNNING,
  runningReconciliation,
  saveProgress,
} from '../core/recovery/reconciliation-store.ts';
import { importRefundsSince } from '../core/sync-refunds.ts';
import { reconciliations, type Reconciliation } from '../core/tables/reconciliations.ts';
import { importDisputesSince } from '../refunds/sync-disputes.ts';
import { compareNextPage, compareUnlisted, type StageOutcome } from './compare-payments.ts';

/** If this process dies, another takes it up after this. A process that starts does so at once. */
const LEASE: Lease<typeof reconciliations> = {
  table: reconciliations,
  key: reconciliations.id,
  until: 'dueAt',
  ms: 2 * MINUTE_MS,
  only: IS_RUNNING,
};

async function importReversals(ctx: PaymentContext, run: Reconciliation): Promise<StageOutcome> {
  const trouble =
    (await importDisputesSince(ctx, run.since)) ?? (await importRefundsSince(ctx, run.since));
  if (trouble) return trouble;
  if (run.recovering)
    for (const purpose of Object.values(ctx.purposes)) await purpose.afterRecovery?.(ctx, run);
  return { kind: 'ok', value: { endedAt: ctx.clock.now() } };
}

const STAGES = {
  transactions: compareNextPage,
  unlisted: compareUnlisted,
  reversals: importReversals,
};

async function takeTurn(ctx: PaymentContext): Promise<Reconciliation | undefined> {
  const running = await runningReconciliation(ctx.db);
  return running && takeLease(ctx, LEASE, running.id, { turn: sql`${reconciliations.turn} + 1` });
}

function save(
  ctx: PaymentContext,
  run: Reconciliation,
  outcome: StageOutcome,
): Promise<Reconciliation | undefined> {
  return inTransaction(ctx, async (tx) => {
    const now = tx.clock.now();
    if (run.recovering) await publishChange(tx, 'console', 'admins');
    if (outcome.kind === 'busy')
      return saveProgress(tx.db, run, { dueAt: addMs(now, outcome.retryAfterMs) });
    if (outcome.kind !== 'ok') {
      const waitMs = Math.min(SECOND_MS * 2 ** run.failures, MINUTE_MS);
      return saveProgress(tx.db, run, { failures: run.failures + 1, dueAt: addMs(now, waitMs) });
    }
    const saved = await saveProgress(tx.db, run, { ...outcome.value, failures: 0, dueAt: now });
    if (!saved?.endedAt || !saved.recovering) return saved;

    const { id, listed, recovered } = saved;
    await recordAudit(tx, {
      action: 'ledger.restored',
      subjectId: id,
      after: { listed, recovered },
    });
    if (recovered > 0)
      await alertAdmins(tx, 'payments_recovered', { values: { total: String(recovered) } });
    return saved;
  });
}

/**
 * Takes the running reconciliation as far as the gateway allows now. Every step is safe to repeat,
 * so any process can go on from the last one that was saved.
 */
export async function reconcile(ctx: PaymentContext, stopping?: AbortSignal): Promise<void> {
  for (let run = await takeTurn(ctx); run; run = await takeTurn(ctx)) {
    const outcome = await STAGES[run.stage](ctx, run).catch((err: unknown): StageOutcome => {
      ctx.log.error({ err }, "The gateway's records could not be taken in");
      return { kind: 'unknown' };
    });
    await save(ctx, run, outcome);
    if (outcome.kind !== 'ok' || stopping?.aborted) return;
  }
}
