import { and, eq, isNotNull, isNull, lt, lte, not, sql } from 'drizzle-orm';
import { STATEMENTS_KEPT_DAYS, type StatementDelivery } from '#common/members/roll.ts';
import { addMs, DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { deleteMessages } from '#server/messaging/core/remove-messages.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import {
  statementFiles,
  statementItems,
  statementRuns,
  type RunRow,
  type StatementItem,
} from '../core/tables/statements.ts';
import { totalGiven } from '../history/draw-statement.ts';
import { orderOf } from './gather-statements.ts';
import { mailStatements } from './mail-statements.ts';
import { isRunning, unsentMails } from './order-statements.ts';
import { printStatements } from './print-statements.ts';
import { reviseStatements, type Revised } from './revise-statements.ts';
import { MAIL_PURPOSE } from './run-store.ts';

const HOLD_MS = 2 * MINUTE_MS;
/** So few of a run's mails wait at once that receipts and sign-in codes are not held up behind them. */
const MAILS_WAITING = 50;
/** More than this make a file that a printer or a phone chokes on. */
const STATEMENTS_PER_FILE = 2500;

class RunStopped extends Error {}

async function nextStatements(
  tx: LocalContext,
  run: RunRow,
  delivery: StatementDelivery,
  most: number,
): Promise<Revised[]> {
  const items = await tx.db
    .select()
    .from(statementItems)
    .where(
      and(
        eq(statementItems.runId, run.id),
        not(statementItems.done),
        (delivery === 'email' ? isNotNull : isNull)(statementItems.email),
      ),
    )
    .orderBy(statementItems.position)
    .limit(most);
  return reviseStatements(tx, run, items, delivery);
}

/** Renews the hold, unless the run was stopped or another process has taken it over. */
async function hold(
  { db, clock }: LocalContext,
  run: RunRow,
  changes: Partial<RunRow> = {},
): Promise<void> {
  const [held] = await db
    .update(statementRuns)
    .set({ heldUntil: addMs(clock.now(), HOLD_MS), ...changes })
    .where(and(isRunning(run.id), eq(statementRuns.heldUntil, run.heldUntil)))
    .returning();
  if (!held) throw new RunStopped();
  Object.assign(run, held);
}

/** Works in a transaction, in which the run can be neither stopped nor taken over. */
function whileHeld<Result>(
  ctx: LocalContext,
  run: RunRow,
  work: (tx: LocalContext) => Promise<Result>,
): Promise<Result> {
  return inTransaction(ctx, async (tx) => {
    await hold(tx, { ...run }, { heldUntil: run.heldUntil });
    return work(tx);
  });
}

async function printPart(ctx: LocalContext, run: RunRow, items: StatementItem[]): Promise<void> {
  const totals: Pick<StatementItem, 'id' | 'totalMinor'>[] = [];
  const { content } = await printStatements(
    ctx,
    { ...run, ...(await orderOf(ctx.db, run)) },
    items,
    (drawn) => {
      totals.push(...drawn.map(({ id, lines }) => ({ id, totalMinor: totalGiven(lines) })));
      return hold(ctx, run, { drawnCount: totals.length });
    },
  );
  await inTransaction(ctx, async (tx) => {
    await hold(tx, { ...run }, { drawnCount: 0, heldUntil: run.heldUntil });
    const part = (await tx.db.$count(statementFiles, eq(statementFiles.runId, run.id))) + 1;
    await tx.db
      .insert(statementFiles)
      .values({ runId: run.id, part, content: content as Uint8Array });
    await tx.db.execute(sql`
      update ${statementItems} i set done = true, total_minor = drawn.total_minor
      from ${jsonRows(statementItems, totals)} drawn where i.id = drawn.id`);
  });
}

/** Does a file or a few mails, and says whether the run is over. */
async function advanceRun(ctx: LocalContext, run: RunRow): Promise<boolean> {
  const { db } = ctx;
  const toPrint = await whileHeld(ctx, run, (tx) =>
    nextStatements(tx, run, 'print', STATEMENTS_PER_FILE),
  );
  if (toPrint.length > 0) await printPart(ctx, run, toPrint);
  const room = Math.max(0, MAILS_WAITING - (await db.$count(messages, unsentMails(run.id))));
  await whileHeld(ctx, run, async (tx) =>
    mailStatements(tx, run, await nextStatements(tx, run, 'email', room)),
  );
  return (
    (await db.$count(
      statementItems,
      and(eq(statementItems.runId, run.id), not(statementItems.done)),
    )) === 0
  );
}

/** A file that a crash cuts short is drawn again once the hold runs out. No mail is queued twice. */
export async function sweepStatements(ctx: LocalContext): Promise<void> {
  const due = await ctx.db
    .select()
    .from(statementRuns)
    .where(and(eq(statementRuns.status, 'running'), lte(statementRuns.heldUntil, ctx.clock.now())))
    .orderBy(statementRuns.createdAt);
  for (const run of due) {
    try {
      await hold(ctx, run, { drawnCount: 0 });
      const isOver = await advanceRun(ctx, run);
      await hold(ctx, run, {
        status: isOver ? 'completed' : 'running',
        heldUntil: ctx.clock.now(),
      });
      if (isOver) await publishToChurches(ctx, [run.churchId]);
    } catch (err) {
      if (err instanceof RunStopped) continue;
      ctx.log.error({ err }, 'A run of statements failed');
      await ctx.db.update(statementRuns).set({ status: 'failed' }).where(isRunning(run.id));
    }
  }
}

/** A statement says what someone gave, so its mail is erased with its run. */
export async function forgetStatements(ctx: LocalContext): Promise<void> {
  const isOld = lt(statementRuns.createdAt, addMs(ctx.clock.now(), -STATEMENTS_KEPT_DAYS * DAY_MS));
  const theirs = sql`(select ${MAIL_PURPOSE} from statement_items where run_id in (select id from ${statementRuns} where ${isOld}))`;
  await deleteMessages(ctx.db, theirs);
  await ctx.db.delete(statementRuns).where(isOld);
}
