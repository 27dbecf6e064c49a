import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { startStatements } from '#common/giving/api/statements.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { requireAllGrants } from '#server/members/roll/entry-access.ts';
import { withdrawQueuedMessages } from '#server/messaging/core/remove-messages.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { statementItems, statementRuns } from '../core/tables/statements.ts';
import { planStatements, tallyOf } from './plan-statements.ts';
import { MAIL_PURPOSE, getAuthorizedRun, STATEMENT_GRANTS } from './run-store.ts';

/** Fixes who gets a statement. The sweeper takes it from here. */
export async function orderStatements(
  ctx: LocalContext,
  body: ParsedInput<typeof startStatements>['body'],
  caller: SignedInCaller,
): Promise<string> {
  const churchScope = await requireAllGrants(
    ctx.db,
    caller.principal,
    STATEMENT_GRANTS,
    body.church_id,
  );
  const { church, through } = churchScope;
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
    const planned = await planStatements(tx, churchScope, body);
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
        sql`insert into ${statementItems} select * from ${jsonRows(statementItems, batch)}`,
      );
    const {
      mail_count: mailed,
      sms_count: texted,
      statement_count: made,
    } = tallyOf(planned, churchScope);
    await auditStaff(tx, caller, {
      action: 'statement_run.started',
      subjectId: id,
      churchId: church.id,
      after: { from, to, count: made, recipients: mailed + texted },
    });
    await publishToChurches(tx, [church.id]);
    return id;
  });
}

export async function stopStatements(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  const { churchId } = await getAuthorizedRun(ctx.db, caller.principal, id);
  await inTransaction(ctx, async (tx) => {
    const stopped = await tx.db
      .update(statementRuns)
      .set({ status: 'cancelled' })
      .where(isRunning(id))
      .returning();
    if (stopped.length === 0) return;
    await withdrawQueuedMessages(tx.db, mailPurposesOf(id));
    await auditStaff(tx, caller, { action: 'statement_run.cancelled', subjectId: id, churchId });
    await publishToChurches(tx, [churchId]);
  });
}

function isRunning(id: string): SQL | undefined {
  return and(eq(statementRuns.id, id), eq(statementRuns.status, 'running'));
}

function mailPurposesOf(runId: string): SQL {
  return sql`(select ${MAIL_PURPOSE} from statement_items where run_id = ${runId} and done)`;
}

export function unsentMails(runId: string): SQL | undefined {
  return and(eq(messages.status, 'queued'), inArray(messages.purpose, mailPurposesOf(runId)));
}
