import { and, asc, eq, inArray, isNotNull, lte, sql } from 'drizzle-orm';
import { groupBy } from '#common/platform/group-by.ts';
import type { Context, LocalContext } from '#server/platform/context.ts';
import { REPORT_PROBLEMS, type SmsReport } from '#server/providers/senders.ts';
import { nextCheck, REPORTS_AT_ONCE } from './report-schedule.ts';
import { IS_BEING_SENT, messages, WITHOUT_SECRET, type Message } from './tables/messages.ts';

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

type Followed = Pick<Message, 'id' | 'status' | 'providerId' | 'checkAt'>;

function claimDue({ db, clock }: LocalContext): Promise<Followed[]> {
  const now = clock.now();
  const { id, status, providerId, checkAt, nextTryAt: sentAt } = messages;
  const due = db
    .select({ id })
    .from(messages)
    .where(and(lte(checkAt, now), isNotNull(providerId)))
    .orderBy(asc(checkAt))
    .limit(REPORTS_AT_ONCE)
    .for('no key update', { skipLocked: true });
  return db
    .update(messages)
    .set({ checkAt: nextCheck(sentAt, now) })
    .where(sql`${id} = any(array(${due}))`)
    .returning({ id, status, providerId, checkAt });
}

/** One that is held may yet be released, so it has failed only once we stop asking. */
function verdictOn({ checkAt }: Followed, report?: SmsReport): SmsReport | 'never_released' | null {
  return report === 'unapproved' && checkAt === null ? 'never_released' : (report ?? null);
}

/** Learns what became of messages that have left the queue. An SMS with no final report stays `sent`. */
export async function followMessages(ctx: Context): Promise<void> {
  await recoverInterrupted(ctx);
  const { sms } = ctx.providers;
  const due = sms ? await claimDue(ctx) : [];
  if (!sms || due.length === 0) return;
  const reports = await sms.reports(due.flatMap(({ providerId }) => providerId ?? []));
  const failed = { status: 'failed', checkAt: null, nextTryAt: ctx.clock.now() } as const;
  const changes = {
    delivered: { status: 'sent', checkAt: null, lastProblem: null },
    undelivered: { ...failed, lastProblem: REPORT_PROBLEMS.undelivered },
    unapproved: { status: 'unconfirmed', lastProblem: REPORT_PROBLEMS.unapproved },
    never_released: { ...failed, lastProblem: REPORT_PROBLEMS.unapproved },
  } as const;
  const byVerdict = groupBy(due, (row) => verdictOn(row, reports.get(row.providerId ?? '')));
  for (const [verdict, rows] of byVerdict) {
    if (verdict === null) continue;
    const ids = rows.map(({ id }) => id);
    await ctx.db.update(messages).set(changes[verdict]).where(inArray(messages.id, ids));
    if (verdict === 'unapproved' && rows.some(({ status }) => status === 'sent'))
      ctx.log.error(REPORT_PROBLEMS.unapproved);
  }
}
