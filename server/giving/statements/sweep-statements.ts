import { and, eq, isNotNull, isNull, lt, not, sql } from 'drizzle-orm';
import { STATEMENTS_KEPT_DAYS, type StatementDelivery } from '#common/members/roll.ts';
import { addMs, DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { deleteMessages } from '#server/messaging/core/remove-messages.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { isDue, type Lease } from '#server/platform/jobs/lease.ts';
import { workOnRun, type Run } from '#server/platform/jobs/run.ts';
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
import { unsentMails } from './order-statements.ts';
import { printStatements } from './print-statements.ts';
import { reviseStatements, type Revised } from './revise-statements.ts';
import { MAIL_PURPOSE, RECIPIENT } from './run-store.ts';
import { sendStatements } from './send-statements.ts';

const LEASE: Lease<typeof statementRuns> = {
  table: statementRuns,
  key: statementRuns.id,
  until: 'heldUntil',
  ms: 2 * MINUTE_MS,
  only: eq(statementRuns.status, 'running'),
};
/** So few of a run's mails wait at once that receipts and sign-in codes are not held up behind them. */
const MAILS_WAITING = 50;
/** More than this make a file that a printer or a phone chokes on. */
const STATEMENTS_PER_FILE = 2500;

type StatementRun = Run<typeof statementRuns>;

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
        (delivery === 'print' ? isNull : isNotNull)(RECIPIENT),
      ),
    )
    .orderBy(statementItems.position)
    .limit(most);
  return reviseStatements(tx, run, items, delivery);
}

async function printPart(
  ctx: LocalContext,
  run: StatementRun,
  items: StatementItem[],
): Promise<void> {
  const { id: runId } = run.row;
  const totals: Pick<StatementItem, 'id' | 'totalMinor'>[] = [];
  const { content } = await printStatements(
    ctx,
    { ...run.row, ...(await orderOf(ctx.db, run.row)) },
    items,
    (drawn) => {
      totals.push(...drawn.map(({ id, lines }) => ({ id, totalMinor: totalGiven(lines) })));
      return run.save({ drawnCount: totals.length });
    },
  );
  await run.transaction(async ({ db }) => {
    await db.update(statementRuns).set({ drawnCount: 0 }).where(eq(statementRuns.id, runId));
    const part = (await db.$count(statementFiles, eq(statementFiles.runId, runId))) + 1;
    await db.insert(statementFiles).values({ runId, part, content: content as Uint8Array });
    await db.execute(sql`
      update ${statementItems} i set done = true, total_minor = drawn.total_minor
      from ${jsonRows(statementItems, totals)} drawn where i.id = drawn.id`);
  });
}

/** Does a file or a few mails, and leaves the rest to the next sweep. */
async function advanceRun(ctx: LocalContext, run: StatementRun): Promise<void> {
  const { db } = ctx;
  const { id, churchId } = run.row;
  const toPrint = await run.transaction((tx) =>
    nextStatements(tx, run.row, 'print', STATEMENTS_PER_FILE),
  );
  if (toPrint.length > 0) await printPart(ctx, run, toPrint);
  const room = Math.max(0, MAILS_WAITING - (await db.$count(messages, unsentMails(id))));
  if (run.row.delivery !== 'print')
    await run.transaction(async (tx) =>
      sendStatements(tx, run.row, await nextStatements(tx, run.row, run.row.delivery, room)),
    );
  const left = await db.$count(
    statementItems,
    and(eq(statementItems.runId, id), not(statementItems.done)),
  );
  await run.save({ status: left === 0 ? 'completed' : 'running', heldUntil: ctx.clock.now() });
  if (left === 0) await publishToChurches(ctx, [churchId]);
}

/** A file that a crash cuts short is drawn again. No mail is queued twice. */
export async function sweepStatements(ctx: LocalContext): Promise<void> {
  const due = await ctx.db
    .select({ id: statementRuns.id })
    .from(statementRuns)
    .where(isDue(LEASE, ctx.clock.now()))
    .orderBy(statementRuns.createdAt);
  for (const { id } of due) {
    await workOnRun(ctx, id, {
      lease: LEASE,
      onTake: { drawnCount: 0 },
      work: (run) => advanceRun(ctx, run),
      onFailure(run, err) {
        ctx.log.error({ err }, 'A run of statements failed');
        return run.save({ status: 'failed' });
      },
    });
  }
}

/** A statement says what someone gave, so its mail is erased with its run. */
export async function purgeOldStatements(ctx: LocalContext): Promise<void> {
  const isOld = lt(statementRuns.createdAt, addMs(ctx.clock.now(), -STATEMENTS_KEPT_DAYS * DAY_MS));
  const theirs = sql`(select ${MAIL_PURPOSE} from statement_items where run_id in (select id from ${statementRuns} where ${isOld}))`;
  await deleteMessages(ctx.db, theirs);
  await ctx.db.delete(statementRuns).where(isOld);
}
