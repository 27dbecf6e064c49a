import { and, desc, eq, gt } from 'drizzle-orm';
import type { Device } from '#common/identity/api/profile.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Principal } from '#server/platform/principal.ts';
import { sessions } from '../core/tables/accounts.ts';
import { oldestDeliverableSession } from './sessions.ts';

/** The most recently used first, with those that are signed out but could still deliver something. */
export async function listDevices(
  ctx: LocalContext,
  { user, session }: Principal,
): Promise<Device[]> {
  const now = ctx.clock.now();
  const rows = await ctx.db
    .select()
    .from(sessions)
    .where(
      and(eq(sessions.accountId, user._id), gt(sessions.expiresAt, oldestDeliverableSession(now))),
    )
    .orderBy(desc(sessions.lastSeenAt), desc(sessions.id));
  return rows.map(({ id, browser, system, address, createdAt, lastSeenAt, expiresAt }) => ({
    _id: id,
    browser,
    system,
    address,
    created_at: createdAt.toISOString(),
    last_seen_at: lastSeenAt.toISOString(),
    current: id === session._id,
    signed_out: expiresAt <= now,
  }));
}
