import { eq } from 'drizzle-orm';
import { inTransaction, type LocalContext } from '../../context.ts';
import type { Caller } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { auditAccount, lockAccount } from '../accounts/account-store.ts';
import { sessions } from '../accounts/tables.ts';

/** Ends one session, if it is there and, where an owner is named, theirs. Says whether it was. */
export function endSession(
  ctx: LocalContext,
  id: string,
  caller: Caller,
  ownerId?: string,
): Promise<boolean> {
  return inTransaction(ctx, async (tx) => {
    const [session] = await tx.db.select().from(sessions).where(eq(sessions.id, id));
    if (!session || (ownerId !== undefined && session.accountId !== ownerId)) return false;
    const account = await lockAccount(tx.db, session.accountId);
    await tx.db.delete(sessions).where(eq(sessions.id, id));
    await auditAccount(tx, account, 'signed_out', caller, {
      before: { browser: session.browser, system: session.system },
    });
    await announce(tx, 'session', account.id);
    return true;
  });
}
