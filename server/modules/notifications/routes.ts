import { and, desc, eq, inArray } from 'drizzle-orm';
import { DONE } from '#common/api/fields.ts';
import { listNotifications, readNotifications } from '#common/api/profile.ts';
import type { LocalContext } from '../../context.ts';
import { forAdminsToo } from '../../http/mirror-routes.ts';
import { offsetOf } from '../../http/paging.ts';
import { route, type Route } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { notifications } from './tables.ts';

export function notificationRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return forAdminsToo([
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
    route(readNotifications, async ({ body, caller }) => {
      const accountId = caller.principal.user._id;
      const named = and(
        eq(notifications.accountId, accountId),
        inArray(notifications.id, body.ids),
      );
      await db.update(notifications).set({ read: true }).where(named);
      await announce(ctx, 'notifications', accountId);
      return DONE;
    }),
  ]);
}
