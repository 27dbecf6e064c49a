import { eq } from 'drizzle-orm';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { hasDied } from '#server/members/core/may-contact.ts';
import { inTransaction, type Context } from '#server/platform/context.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { longestDue, takeLease, type Lease } from '#server/platform/jobs/lease.ts';
import { getAccount } from './account-store.ts';
import { sendAsMessage } from './send-as-message.ts';
import { subscriptionsOf } from './subscriptions.ts';
import { notifications, pushSubscriptions } from './tables/notifications.ts';

export const PUSH_QUEUE = 'push-notification';
const SWEEP_SIZE = 200;
const PUSHES_AT_ONCE = 8;
/** If this process dies, it is pushed again after this. A device shows it once. */
const LEASE: Lease<typeof notifications> = {
  table: notifications,
  key: notifications.id,
  until: 'pushAt',
  ms: 2 * MINUTE_MS,
};

export async function pushNotification(ctx: Context, id: string): Promise<void> {
  const { db } = ctx;
  const own = eq(notifications.id, id);
  const row = await takeLease(ctx, LEASE, id);
  if (!row) return;
  if (await hasDied(db, row)) {
    await db.update(notifications).set({ pushAt: null }).where(own);
    return;
  }

  const { language } = await getAccount(db, row.accountId);
  const payload = {
    id,
    owner: row.accountId,
    title: row.values.church ?? (await readSetting(db, 'branding')).name,
    text: translatorFor(language)(`notices.${row.kind}`, row.values),
    link: row.link ?? '/notifications',
  };
  const taken = await Promise.all(
    (await subscriptionsOf(ctx, row.accountId)).map(async ({ endpoint, keys }) => {
      const delivery = await ctx.providers.push.send({ endpoint, keys }, payload);
      const { kind } = delivery;
      if (delivery.kind === 'not_sent') ctx.log.error(`A push did not go: ${delivery.cause}`);
      if (kind === 'rejected')
        await db.delete(pushSubscriptions).where(eq(pushSubscriptions.endpoint, endpoint));
      return kind === 'sent';
    }),
  );
  await inTransaction(ctx, async (tx) => {
    await tx.db.update(notifications).set({ pushAt: null }).where(own);
    if (row.mustReach && !taken.includes(true)) await sendAsMessage(tx, row);
  });
}

/** Picks up any notification whose job was lost. */
export async function sweepPushes(ctx: Context): Promise<void> {
  const due = await longestDue(ctx, LEASE, SWEEP_SIZE);
  await eachAtMost(PUSHES_AT_ONCE, due, ctx.log, ({ id }) => pushNotification(ctx, id));
}
