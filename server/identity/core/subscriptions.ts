import { eq, sql } from 'drizzle-orm';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { PushTarget } from '#server/providers/senders.ts';
import { auditAccount, lockAccount } from './account-store.ts';
import { sessions } from './tables/accounts.ts';
import { pushSubscriptions } from './tables/notifications.ts';

const readSubscriptions = lookup(
  { accountIds: 'uuid[]', now: 'timestamptz' },
  { subscription: pushSubscriptions, accountId: sessions.accountId },
  ({
    accountIds,
    now,
  }) => sql`from ${pushSubscriptions} join ${sessions} on ${sessions.id} = session_id
    where account_id = any(${accountIds}) and expires_at > ${now}`,
);

/** The subscriptions of some accounts' live sessions. */
export async function subscriptionsOf(
  { db, clock }: LocalContext,
  ...accountIds: string[]
): Promise<(PushTarget & { sessionId: string; accountId: string })[]> {
  const found = await readSubscriptions(db, { accountIds, now: clock.now() });
  return found.map(({ subscription, accountId }) => ({ ...subscription, accountId }));
}

/** Subscribes the caller's session, or with null unsubscribes it. A browser has one user at a time. */
export async function setSubscription(
  ctx: Context,
  target: PushTarget | null,
  caller: SignedInCaller,
): Promise<void> {
  if (target && !ctx.providers.push.accepts(target))
    throw new ApiError('push_not_accepted', { field: 'endpoint' });
  const { user, session } = caller.principal;
  await inTransaction(ctx, async (tx) => {
    const account = await lockAccount(tx.db, user._id);
    if ((await tx.db.$count(sessions, eq(sessions.id, session._id))) === 0)
      throw new ApiError('invalid_token');
    await tx.db.delete(pushSubscriptions).where(eq(pushSubscriptions.sessionId, session._id));
    if (target) {
      const set = { sessionId: session._id, keys: target.keys };
      await tx.db
        .insert(pushSubscriptions)
        .values({ ...set, endpoint: target.endpoint })
        .onConflictDoUpdate({ target: pushSubscriptions.endpoint, set });
    }
    await auditAccount(tx, account, target ? 'push_on' : 'push_off', caller);
  });
}
