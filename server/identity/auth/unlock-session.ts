import { eq } from 'drizzle-orm';
import type { unlockSession as call } from '#common/identity/api/code-sign-in.ts';
import type { TokenCheck } from '#common/identity/api/user.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { auditAccount, getAccount, lockAccount } from '../core/account-store.ts';
import { verifyPassword } from '../core/passwords.ts';
import { sessions, type Account } from '../core/tables/accounts.ts';
import { rememberDevice } from './known-devices.ts';
import { describeTokenCheck, principalOf } from './sessions.ts';
import { hasPassword, verifyFact } from './verify-owner.ts';

type Answer = ParsedInput<typeof call>['body'];

async function verifyAnswer(
  ctx: LocalContext,
  account: Account,
  { fact, password }: Answer,
): Promise<void> {
  if (fact !== undefined) await verifyFact(ctx, account, fact, 'sim');
  else if (!hasPassword(await verifyPassword(ctx, account.id, password)))
    throw new ApiError('wrong_password', { field: 'password' });
}

/** Opens a session that has proved only a SIM, and remembers its device. */
export async function unlockSession(
  ctx: LocalContext,
  answer: Answer,
  caller: SignedInCaller,
): Promise<TokenCheck> {
  const { principal } = caller;
  if (!principal.session.locked) return describeTokenCheck(ctx.db, principal);
  const account = await getAccount(ctx.db, principal.user._id);
  await verifyAnswer(ctx, account, answer).catch(async (error: unknown) => {
    const wrong = error instanceof ApiError && error.body.code.startsWith('wrong_');
    if (wrong) await auditAccount(ctx, account, 'sign_in_refused', caller);
    throw error;
  });

  return inTransaction(ctx, async (tx) => {
    await lockAccount(tx.db, account.id);
    const [session] = await tx.db
      .update(sessions)
      .set({ lockedAfter: null, deviceHash: answer.device_secret && digest(answer.device_secret) })
      .where(eq(sessions.id, principal.session._id))
      .returning();
    if (!session) throw new ApiError('invalid_token');
    await rememberDevice(tx, account.id, answer.device_secret);
    await auditAccount(tx, account, 'identity_confirmed', caller);
    return describeTokenCheck(tx.db, await principalOf(tx, session, account.personId));
  });
}
