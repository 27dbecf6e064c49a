import { desc } from 'drizzle-orm';
import type { LedgerCheck } from '#common/api/admin-home.ts';
import { addMs, DAY_MS, HOUR_MS, MINUTE_MS } from '#common/durations.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { runIntegrityChecks, type IntegrityCheck } from '../../db/integrity.ts';
import type { SignedInCaller } from '../../http/route.ts';
import type { Sweeper } from '../../jobs/job.ts';
import { announce } from '../../live/announce.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { spend } from '../limits/budgets.ts';
import { integrityRuns } from './tables.ts';

export async function lastLedgerCheck(db: Db): Promise<LedgerCheck | null> {
  const [last] = await db.select().from(integrityRuns).orderBy(desc(integrityRuns.at)).limit(1);
  return last
    ? { at: last.at.toISOString(), rule_count: last.ruleCount, broken: last.broken }
    : null;
}

/** What `offertory check-ledger` does, with the result kept for the console. */
export async function checkAndRecord(
  ctx: LocalContext,
  checks: readonly IntegrityCheck[],
  caller?: SignedInCaller,
): Promise<LedgerCheck> {
  const results = await runIntegrityChecks(ctx.db, checks);
  const broken = results.flatMap(({ rule, offenderCount: count }) =>
    count > 0 ? { rule, count } : [],
  );
  const [id, at] = [ctx.ids.uuid(), ctx.clock.now()];
  await inTransaction(ctx, async (tx) => {
    await tx.db.insert(integrityRuns).values({ id, at, ruleCount: results.length, broken });
    await recordAudit(tx, {
      action: 'ledger.checked',
      subjectId: id,
      personId: caller?.principal.personId,
      address: caller?.address,
      after: { broken: broken.map(({ rule }) => rule) },
    });
    await announce(tx, 'console', 'admins');
  });
  if (broken.length > 0) ctx.log.error({ broken }, 'The ledger check found broken rules');
  return { at: at.toISOString(), rule_count: results.length, broken };
}

/** Once a day, in one process of them all. It reads every entry, so it never runs as a process starts. */
export function dailyLedgerCheck(ctx: LocalContext, checks: readonly IntegrityCheck[]): Sweeper {
  let starting = true;
  async function run(): Promise<void> {
    const skip = starting;
    starting = false;
    if (skip) return;
    const last = await lastLedgerCheck(ctx.db);
    if (last && addMs(new Date(last.at), DAY_MS) > ctx.clock.now()) return;
    const turn = await spend(ctx, { key: 'ledger-check', cap: 1, windowMs: HOUR_MS });
    if (turn.allowed) await checkAndRecord(ctx, checks);
  }
  return { name: 'ledger check', everyMs: 10 * MINUTE_MS, run };
}
