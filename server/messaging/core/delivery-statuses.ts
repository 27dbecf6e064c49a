import { and, eq, inArray, lte } from 'drizzle-orm';
import { groupBy } from '#common/platform/group-by.ts';
import type { Context, LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { REPORT_PROBLEMS } from '#server/providers/senders.ts';
import { fetchReports } from './sms-reports.ts';
import { IS_BEING_SENT, messages, WITHOUT_SECRET } from './tables/messages.ts';

/** A second copy of a mail is harmless. An SMS may have gone, and stays `unconfirmed`. */
async function recoverInterrupted({ db, clock }: LocalContext): Promise<void> {
  const interrupted = and(IS_BEING_SENT, lte(messages.checkAt, clock.now()));
  const ended = { checkAt: null, lastProblem: 'The server stopped while sending it' };
  await db
    .update(messages)
    .set({ ...ended, status: 'queued' })
    .where(and(interrupted, eq(messages.channel, 'mail')));
  await db
    .update(messages)
    .set({ ...ended, ...WITHOUT_SECRET })
    .where(and(interrupted, eq(messages.channel, 'sms')));
}

/** Learns what became of messages that have left the queue. An SMS with no final report stays `sent`. */
export async function updateDeliveryStatuses(ctx: Context): Promise<void> {
  await recoverInterrupted(ctx);
  const reported = await fetchReports(ctx, messages, messages.nextTryAt);
  const failed = { status: 'failed', checkAt: null, nextTryAt: ctx.clock.now() } as const;
  const changes = {
    delivered: { status: 'sent', checkAt: null, lastProblem: null },
    undelivered: { ...failed, lastProblem: REPORT_PROBLEMS.undelivered },
    unapproved: { status: 'unconfirmed', lastProblem: REPORT_PROBLEMS.unapproved },
    never_released: { ...failed, lastProblem: REPORT_PROBLEMS.unapproved },
  } as const;
  for (const [verdict, rows] of groupBy(reported, ({ report }) => report)) {
    const ids = idsOf(rows);
    await ctx.db.update(messages).set(changes[verdict]).where(inArray(messages.id, ids));
    if (verdict === 'unapproved' && rows.some(({ status }) => status === 'sent'))
      ctx.log.error(REPORT_PROBLEMS.unapproved);
  }
}
