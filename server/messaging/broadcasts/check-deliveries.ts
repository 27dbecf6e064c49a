import { inArray } from 'drizzle-orm';
import { groupBy } from '#common/platform/group-by.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { REPORT_PROBLEMS, type SmsReport } from '#server/providers/senders.ts';
import { fetchReports } from '../core/sms-reports.ts';
import { broadcastRecipients, type RecipientRow } from '../core/tables/broadcasts.ts';
import { lockBroadcast, moveRecipients, updateBroadcast } from './broadcast-store.ts';

type Reported = RecipientRow & { report: SmsReport };

const CHANGES = {
  delivered: { status: 'delivered', checkAt: null, problem: null },
  undelivered: { status: 'undelivered', checkAt: null },
  unapproved: { status: 'unconfirmed', problem: REPORT_PROBLEMS.unapproved },
} as const;

/** Holds a broadcast whose SMS are not let through for their sender id, until one arrives. */
async function followSender(tx: LocalContext, id: string, reported: Reported[]): Promise<void> {
  const { status, heldBy } = await lockBroadcast(tx.db, id);
  const newlyHeld = reported.some((row) => row.report === 'unapproved' && row.status === 'sent');
  const over = reported.some(
    ({ report }) => report === 'delivered' || (report === 'undelivered' && status === 'sent'),
  );
  if (newlyHeld && status !== 'cancelled')
    await updateBroadcast(tx.db, id, { heldBy: 'sender', lastProblem: null });
  else if (over && heldBy === 'sender')
    await updateBroadcast(tx.db, id, { heldBy: null, holds: 0, nextTryAt: tx.clock.now() });
}

async function recordReports(tx: LocalContext, id: string, reported: Reported[]): Promise<void> {
  for (const [report, alike] of groupBy(reported, (row) => row.report)) {
    for (const [from, rows] of groupBy(alike, (row) => row.status)) {
      const ids = idsOf(rows);
      const which = inArray(broadcastRecipients.id, ids);
      await moveRecipients(tx.db, id, { from, which }, CHANGES[report]);
    }
  }
  await followSender(tx, id, reported);
  await publishChange(tx, 'church', 'admins');
}

/** Asks the provider which messages arrived. One that it never reports on stays `sent`. */
export async function checkDeliveries(ctx: Context): Promise<void> {
  const reported = (await fetchReports(ctx, broadcastRecipients, broadcastRecipients.sentAt)).map(
    (row): Reported => ({
      ...row,
      report: row.report === 'never_released' ? 'undelivered' : row.report,
    }),
  );
  for (const [id, rows] of groupBy(reported, (row) => row.broadcastId))
    await inTransaction(ctx, (tx) => recordReports(tx, id, rows));
}
