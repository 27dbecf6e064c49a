import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { ParsedInput } from '#common/api/call.ts';
import { startStatements } from '#common/api/statements.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { inBatches } from '../../db/batches.ts';
import { lockKey } from '../../db/database.ts';
import { rowsFor } from '../../db/rows-for.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { announceToChurches } from '../../live/announce.ts';
import { versionOf } from '../../lists/versions.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { messages } from '../messages/tables.ts';
import { reachWith } from '../roll/reach-entry.ts';
import { planStatements, tallyOf } from './plan-statements.ts';
import { MAIL_PURPOSE, reachRun, STATING } from './run-store.ts';
import { statementItems, statementRuns } from './tables.ts';

/** Fixes who gets a statement. The sweeper takes it from here. */
export async function orderStatements(
  ctx: LocalContext,
  body: ParsedInput<typeof startStatements>['body'],
  caller: SignedInCaller,
): Promise<string> {
  const reach = await reachWith(ctx.db, caller.principal, STATING, body.church_id);
  const { church, through } = reach;
  const { _id: id = ctx.ids.uuid(), from, to } = body;
  const terms = versionOf({ ...body, church_id: church.id });
  return inTransaction(ctx, async (tx) => {
    const { db } = tx;
    await lockKey(db, `statements:${church.id}`);
    const [known] = await db.select().from(statementRuns).where(eq(statementRuns.id, id));
    if (known?.terms === terms) return id;
    if (known) throw new ApiError('statement_run_conflict');
    const running = and(eq(statementRuns.churchId, church.id), eq(statementRuns.status, 'running'));
    if ((await db.$count(statementRuns, running)) > 0) throw new ApiError('statements_under_way');
    const planned = await planStatements(tx, reach, body);
    if (planned.length === 0) throw new ApiError('no_statements');

    const now = tx.clock.now();
    await db.insert(statementRuns).values({
      id,
      churchId: church.id,
      through,
      terms,
      fromDay: from,
      toDay: to,
      unit: body.by,
      delivery: body.delivery,
      itemised: body.itemised,
      twoSided: body.two_sided,
      language: body.language ?? caller.language,
      currency: church.currency,
      status: 'running',
      accountId: caller.principal.user._id,
      heldUntil: now,
      createdAt: now,
    });
    const items = planned.map(({ item }, position) => ({
      ...item,
      id: tx.ids.uuid(),
      runId: id,
      position,
      done: false,
    }));
    for await (const batch of inBatches(items))
      await db.execute(
        sql`insert into ${statementItems} select * from ${rowsFor(statementItems, batch)}`,
      );
    const { mail_count: recipients, statement_count: made } = tallyOf(planned, reach);
    await auditStaff(tx, caller, {
      action: 'statement_run.started',
      subjectId: id,
      churchId: church.id,
      after: { from, to, count: made, recipients },
    });
    await announceToChurches(tx, [church.id]);
    return id;
  });
}

export async function stopStatements(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  const { churchId } = await reachRun(ctx.db, caller.principal, id);
  await inTransaction(ctx, async (tx) => {
    const stopped = await tx.db
      .update(statementRuns)
      .set({ status: 'cancelled' })
      .where(isRunning(id))
      .returning();
    if (stopped.length === 0) return;
    await tx.db.update(messages).set({ status: 'withdrawn' }).where(unsentMails(id));
    await auditStaff(tx, caller, { action: 'statement_run.cancelled', subjectId: id, churchId });
    await announceToChurches(tx, [churchId]);
  });
}

export function isRunning(id: string): SQL | undefined {
  return and(eq(statementRuns.id, id), eq(statementRuns.status, 'running'));
}

export function unsentMails(runId: string): SQL | undefined {
  return and(
    eq(messages.status, 'queued'),
    sql`${messages.purpose} in (select ${MAIL_PURPOSE} from statement_items where run_id = ${runId} and done)`,
  );
}
