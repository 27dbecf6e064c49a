import { eq } from 'drizzle-orm';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Caller } from '#server/platform/http/route.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { digest, newToken } from '#server/platform/tokens.ts';
import { auditAccount, lockAccount } from '../core/account-store.ts';
import { sessions, type Session } from '../core/tables/accounts.ts';
import { challenges } from '../core/tables/sign-ins.ts';

async function findSession({ db }: LocalContext, id: string): Promise<Session | undefined> {
  const [session] = await db.select().from(sessions).where(eq(sessions.id, id));
  return session;
}

/** Takes the account's lock, so it comes before the change to the session. */
async function recordSignOut(tx: LocalContext, session: Session, caller: Caller): Promise<void> {
  const account = await lockAccount(tx.db, session.accountId);
  await auditAccount(tx, account, 'signed_out', caller, {
    before: { browser: session.browser, system: session.system },
  });
  await publishChange(tx, 'session', account.id);
}

/** Ends one session, if it is there and, where an owner is named, theirs. Says whether it was. */
export function endSession(
  ctx: LocalContext,
  id: string,
  caller: Caller,
  ownerId?: string,
): Promise<boolean> {
  return inTransaction(ctx, async (tx) => {
    const session = await findSession(tx, id);
    if (!session || (ownerId !== undefined && session.accountId !== ownerId)) return false;
    await recordSignOut(tx, session, caller);
    await tx.db.delete(sessions).where(eq(sessions.id, id));
    return true;
  });
}

/** Ends a session's tokens at once. Its row stays, so that what its device signed can be delivered. */
export function expireSession(ctx: LocalContext, id: string, caller: Caller): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const now = tx.clock.now();
    const session = await findSession(tx, id);
    if (!session || session.expiresAt <= now) return;
    await recordSignOut(tx, session, caller);
    await tx.db.delete(challenges).where(eq(challenges.sessionId, id));
    const [accessHash, refreshHash] = [digest(newToken()), digest(newToken())];
    await tx.db
      .update(sessions)
      .set({ accessHash, refreshHash, previousHash: null, accessExpiresAt: now, expiresAt: now })
      .where(eq(sessions.id, id));
  });
}
