import { gt, isNotNull, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { addMs, DAY_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { Context } from '#server/platform/context.ts';
import { takeLongestDue, type Row } from '#server/platform/jobs/lease.ts';
import type { SmsReport } from '#server/providers/senders.ts';
import type { broadcastRecipients } from './tables/broadcasts.ts';
import type { messages } from './tables/messages.ts';

/** The most that the provider takes in one call. */
const REPORTS_AT_ONCE = 1000;
export const FIRST_CHECK_MS = 5 * SECOND_MS;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;

type SmsTable = typeof messages | typeof broadcastRecipients;

/** One that is held may yet be released, so it has failed only once we stop asking. */
type Verdict = SmsReport | 'never_released';

/**
 * Asks the provider what became of the SMS that are due a check, and gives those that it reports on.
 * Each is asked about again after as long again as it has been on its way, until we give up.
 */
export async function fetchReports<T extends SmsTable>(
  ctx: Context,
  table: T,
  sentAt: PgColumn,
): Promise<(Row<T> & { report: Verdict })[]> {
  const { sms } = ctx.providers;
  if (!sms) return [];
  const now = ctx.clock.now();
  const instant = sql`${now.toISOString()}::timestamptz`;
  const checkAt = sql`case when ${gt(sentAt, addMs(now, -GIVE_UP_AFTER_MS))} then ${instant} + (${instant} - ${sentAt}) end`;
  const only = isNotNull(table.providerId);
  const lease = { table, key: table.id, until: 'checkAt', ms: FIRST_CHECK_MS, only } as const;
  const due: Row<T>[] = await takeLongestDue<SmsTable>(ctx, lease, REPORTS_AT_ONCE, { checkAt });
  if (due.length === 0) return [];
  const reports = await sms.reports(due.flatMap(({ providerId }) => providerId ?? []));
  return due.flatMap((row) => {
    const report = reports.get(row.providerId ?? '');
    if (!report) return [];
    return {
      ...row,
      report: report === 'unapproved' && row.checkAt === null ? 'never_released' : report,
    };
  });
}
