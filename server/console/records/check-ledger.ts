import { setImmediate as nextTurn } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import { dayIn } from '#common/platform/days.ts';
import { addMs, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { MOST_LIST_FAILURES } from '#server/payments/core/integrity.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { runningReconciliation } from '#server/payments/core/recovery/reconciliation-store.ts';
import { reconcile } from '#server/payments/reconciliation/reconcile.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import {
  EVERYTHING,
  runIntegrityChecks,
  type CheckScope,
  type IntegrityCheck,
} from '#server/platform/db/integrity.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { CHANGES, clearScope, takeChanges } from '../core/ledger-changes.ts';
import { integrityRuns, type IntegrityRun } from '../core/tables/records.ts';
import { beginCheck, endCheck, lastLedgerCheck, runningCheck } from './ledger-checks.ts';

const LOCK = sql`hashtextextended('ledger check', 0)`;
/** A process that has just started has enough to do. */
const SETTLING_MS = 10 * MINUTE_MS;
/** After this much work, the database is left to the givers until the next sweep. */
const STINT_MS = SECOND_MS;
const RETRY_MS = 5 * MINUTE_MS;
const MOST_FAILURES = 3;

/** Counts what breaks one rule. That may take minutes, so a process that is stopping cancels it. */
async function countOffenders(
  pool: Db,
  tx: Db,
  check: IntegrityCheck,
  scope: CheckScope,
  stopping?: AbortSignal,
): Promise<number> {
  const { pid } = onlyRow(
    await queryRows<{ pid: number }>(
      tx,
      sql`select pg_backend_pid() as pid, set_config('statement_timeout', '0', true),
                 set_config('max_parallel_workers_per_gather', '0', true)`,
    ),
  );
  const cancel = (): void =>
    void pool
      .execute(sql`select pg_cancel_backend(${pid}) where pg_backend_pid() <> ${pid}`)
      .catch(() => undefined);
  stopping?.throwIfAborted();
  stopping?.addEventListener('abort', cancel);
  try {
    // In a savepoint, so that a failure can still be written down.
    return onlyRow(await runIntegrityChecks(tx, [check], scope)).offenderCount;
  } finally {
    stopping?.removeEventListener('abort', cancel);
  }
}

/**
 * A night checks what has changed. A rule that was broken, or could not be checked, is checked in
 * full until it holds, or it would seem mended a day later. So is every rule when an admin asks.
 */
async function scopeFor(
  db: Db,
  { night }: IntegrityRun,
  { rule }: IntegrityCheck,
): Promise<CheckScope> {
  const wasBroken = (await lastLedgerCheck(db))?.broken.some((each) => each.rule === rule);
  return night === null || wasBroken ? EVERYTHING : CHANGES;
}

/** What a run has to show for its next rule. One that cannot be checked is reported, and the rest go on. */
async function outcomeOf(
  ctx: LocalContext,
  run: IntegrityRun,
  rule: string,
  counting: Promise<number>,
  stopping?: AbortSignal,
): Promise<Partial<IntegrityRun>> {
  const count = await counting.catch((err: unknown) => {
    if (stopping?.aborted) return undefined;
    ctx.log.error({ err, rule }, 'A rule of the ledger check could not be checked');
    return null;
  });
  if (count === undefined) return { retryAt: null };
  if (count === null && run.failures + 1 < MOST_FAILURES)
    return { failures: run.failures + 1, retryAt: addMs(ctx.clock.now(), RETRY_MS) };
  const broken = count === 0 ? run.broken : [...run.broken, { rule, count }];
  return { checked: [...run.checked, rule], broken, failures: 0, retryAt: null };
}

/**
 * Checks the running check's next rule, and says whether to go on. A rule is one statement and so
 * sees one instant: no snapshot outlasts it, and it locks no row. A crash frees the lock, and
 * whichever process comes next starts that rule again.
 */
function checkNextRule(
  ctx: LocalContext,
  checks: readonly IntegrityCheck[],
  stopping?: AbortSignal,
): Promise<boolean> {
  return inTransaction(ctx, async (tx) => {
    const { mine } = onlyRow(
      await queryRows<{ mine: boolean }>(
        tx.db,
        sql`select pg_try_advisory_xact_lock(${LOCK}) as mine`,
      ),
    );
    const run = mine && (await runningCheck(tx.db));
    if (!run || (run.retryAt !== null && run.retryAt > tx.clock.now())) return false;
    const check = checks.find(({ rule }) => !run.checked.includes(rule));
    if (!check) {
      await clearScope(tx.db);
      await endCheck(tx, run);
      return false;
    }
    if (run.checked.length === 0) await takeChanges(tx.db);
    const scope = await scopeFor(tx.db, run, check);
    const counting = countOffenders(ctx.db, tx.db, check, scope, stopping);
    const outcome = await outcomeOf(tx, run, check.rule, counting, stopping);
    await tx.db.update(integrityRuns).set(outcome).where(eq(integrityRuns.id, run.id));
    return true;
  });
}

/** Begins each night's check, late if no process was up at the hour, and works through whichever is running. */
export function ledgerCheckSweeper(
  ctx: PaymentContext,
  checks: readonly IntegrityCheck[],
): Sweeper {
  const settledAt = addMs(ctx.clock.now(), SETTLING_MS);
  let nightSeen: string | undefined;

  async function beginIfDue(): Promise<void> {
    const now = ctx.clock.now();
    const night = dayIn(addMs(now, -ctx.config.ledgerCheckHour * HOUR_MS), 'UTC');
    if (now < settledAt || night === nightSeen) return;
    if ((await ctx.db.$count(integrityRuns, eq(integrityRuns.night, night))) > 0) nightSeen = night;
    else await beginCheck(ctx, { night });
  }

  async function run(stopping?: AbortSignal): Promise<void> {
    await beginIfDue();
    const before = await runningCheck(ctx.db);
    if (!before) return;
    // The gateway's records come first, unless it will not give them.
    await reconcile(ctx, stopping);
    if (((await runningReconciliation(ctx.db))?.failures ?? Infinity) < MOST_LIST_FAILURES) return;
    const restAt = addMs(ctx.clock.now(), STINT_MS);
    while (await checkNextRule(ctx, checks, stopping)) {
      if (stopping?.aborted || ctx.clock.now() > restAt) break;
      // The embedded database never yields by itself, and requests are waiting.
      await nextTurn();
    }
    if ((await runningCheck(ctx.db))?.checked.length !== before.checked.length)
      await publishChange(ctx, 'console', 'admins');
  }
  return { name: 'ledger check', everyMs: 2 * SECOND_MS, run };
}
