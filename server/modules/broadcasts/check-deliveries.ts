import { asc, gt, inArray, lte, sql } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/durations.ts';
import { groupBy } from '#common/group-by.ts';
import { inTransaction, type Context, type LocalContext } from '../../context.ts';
import { announce } from '../../live/announce.ts';
import { moveRecipients } from './broadcast-store.ts';
import { broadcastRecipients, type RecipientRow } from './tables.ts';

/** The most that the provider takes in one call. */
const REPORTS_AT_ONCE = 1000;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;

/** Takes those that are due, and puts each off for as long again as it has been on its way. */
function claimDue({ db, clock }: LocalContext): Promise<RecipientRow[]> {
  const now = clock.now();
  const { id, checkAt, sentAt } = broadcastRecipients;
  const due = db
    .select({ id })
    .from(broadcastRecipients)
    .where(lte(checkAt, now))
    .orderBy(asc(checkAt))
    .limit(REPORTS_AT_ONCE)
    .for('no key update', { skipLocked: true });
  const instant = sql`${now.toISOString()}::timestamptz`;
  return db
    .update(broadcastRecipients)
    .set({
      checkAt: sql`case when ${gt(sentAt, addMs(now, -GIVE_UP_AFTER_MS))} then ${instant} + (${instant} - ${sentAt}) end`,
    })
    .where(sql`${id} = any(array(${due}))`)
    .returning();
}

/** Asks the provider which messages arrived. One that it never reports on stays `sent`. */
export async function checkDeliveries(ctx: Context): Promise<void> {
  const { sms } = ctx.providers;
  const due = sms ? await claimDue(ctx) : [];
  if (!sms || due.length === 0) return;
  const reports = await sms.reports(due.flatMap(({ providerId }) => providerId ?? []));
  for (const [broadcastId, recipients] of groupBy(due, (row) => row.broadcastId)) {
    for (const status of ['delivered', 'undelivered'] as const) {
      const ids = recipients.flatMap(({ id, providerId }) =>
        reports.get(providerId ?? '') === status ? id : [],
      );
      if (ids.length === 0) continue;
      await inTransaction(ctx, async (tx) => {
        const which = inArray(broadcastRecipients.id, ids);
        await moveRecipients(
          tx.db,
          broadcastId,
          { from: 'sent', which },
          { status, checkAt: null },
        );
        await announce(tx, 'church', 'admins');
      });
    }
  }
}
