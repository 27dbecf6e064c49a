import { and, desc, eq, inArray } from 'drizzle-orm';
import {
  chooseChannels,
  getPushKey,
  listNotifications,
  readNotifications,
  subscribeToPush,
  unsubscribeFromPush,
} from '#common/identity/api/profile.ts';
import { inTransaction, type Context } from '#server/platform/context.ts';
import { route, withAdminAliases, type Route } from '#server/platform/http/route.ts';
import { offsetOf } from '#server/platform/lists/listing.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { auditAccount, lockAccount, updateAccount } from '../core/account-store.ts';
import { setSubscription, subscriptionsOf } from '../core/subscriptions.ts';
import { notifications } from '../core/tables/notifications.ts';

export function notificationRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  return withAdminAliases([
    route(listNotifications, async ({ query, caller }) => {
      const own = eq(notifications.accountId, caller.principal.user._id);
      const rows = await db
        .select()
        .from(notifications)
        .where(own)
        .orderBy(desc(notifications.createdAt), desc(notifications.id))
        .limit(query.limit)
        .offset(offsetOf(query));
      return {
        ...query,
        data: rows.map((row) => ({ ...row, _id: row.id, created_at: row.createdAt.toISOString() })),
        total: await db.$count(notifications, own),
        unread: await db.$count(notifications, and(own, eq(notifications.read, false))),
      };
    }),
    route(getPushKey, async ({ caller: { principal } }) => {
      const own = (await subscriptionsOf(ctx, principal.user._id)).find(
        (each) => each.sessionId === principal.session._id,
      );
      return { public_key: ctx.providers.push.publicKey, endpoint: own?.endpoint ?? null };
    }),
    route(subscribeToPush, ({ body, caller }) => setSubscription(ctx, body, caller)),
    route(unsubscribeFromPush, ({ caller }) => setSubscription(ctx, null, caller)),
    route(chooseChannels, ({ body, caller }) =>
      inTransaction(ctx, async (tx) => {
        const { user } = caller.principal;
        const account = await lockAccount(tx.db, user._id);
        const before = { sms: account.noticesBySms, email: account.noticesByEmail };
        const after = { ...before, ...body };
        await updateAccount(tx.db, account.id, {
          noticesBySms: after.sms,
          noticesByEmail: after.email,
        });
        await auditAccount(tx, account, 'channels_chosen', caller, { before, after });
        await publishChange(tx, 'session', account.id);
        return { ...user, notification_channels: after };
      }),
    ),
    route(readNotifications, async ({ body, caller }) => {
      const accountId = caller.principal.user._id;
      const named = and(
        eq(notifications.accountId, accountId),
        eq(notifications.read, false),
        body.all ? undefined : inArray(notifications.id, body.ids ?? []),
      );
      await db.update(notifications).set({ read: true }).where(named);
      await publishChange(ctx, 'notifications', accountId);
    }),
  ]);
}
