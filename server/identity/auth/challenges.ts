import { and, eq, gt, inArray, or } from 'drizzle-orm';
import type { TokenPurpose } from '#common/platform/api/call.ts';
import { addMs, DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { digest, newToken } from '#server/platform/tokens.ts';
import { lockAccount } from '../core/account-store.ts';
import type { Account } from '../core/tables/accounts.ts';
import { challenges, type Challenge } from '../core/tables/sign-ins.ts';

/** How long each token, and the link that goes with it, lives. A code lives ten minutes at most. */
export const LIFE_MS: Record<TokenPurpose, number> = {
  confirm_email: DAY_MS,
  confirm_phone: DAY_MS,
  code_sign_in: HOUR_MS,
  reset_request: HOUR_MS,
  password_reset: 15 * MINUTE_MS,
  invitation: 7 * DAY_MS,
  mfa_enroll: 30 * MINUTE_MS,
  mfa_sign_in: 15 * MINUTE_MS,
  mfa_reset: 15 * MINUTE_MS,
  mfa_change: 15 * MINUTE_MS,
  mfa_codes_kept: 15 * MINUTE_MS,
  mfa_payout: 15 * MINUTE_MS,
};

export type NewChallenge = Pick<Challenge, 'purpose' | 'accountId'> &
  Partial<
    Pick<Challenge, 'sessionId' | 'invitationId' | 'channel' | 'recipient' | 'data' | 'expiresAt'>
  >;

interface Started {
  challenge: Challenge;
  token: string;
}

interface Presented {
  challenge: Challenge;
  /** The bearer came from a mailed link, and so is proof by itself. */
  byLink: boolean;
}

export async function startChallenge(tx: LocalContext, details: NewChallenge): Promise<Started> {
  const token = newToken();
  const expiresAt = addMs(tx.clock.now(), LIFE_MS[details.purpose]);
  const row = { data: {}, expiresAt, ...details, id: tx.ids.uuid(), tokenHash: digest(token) };
  return { challenge: onlyRow(await tx.db.insert(challenges).values(row).returning()), token };
}

export async function findChallenge(
  ctx: LocalContext,
  bearer: string,
  purposes: readonly TokenPurpose[],
): Promise<Presented> {
  const hash = digest(bearer);
  const [challenge] = await ctx.db
    .select()
    .from(challenges)
    .where(
      and(
        or(eq(challenges.tokenHash, hash), eq(challenges.linkHash, hash)),
        inArray(challenges.purpose, [...purposes]),
        gt(challenges.expiresAt, ctx.clock.now()),
      ),
    );
  if (!challenge) throw new ApiError('invalid_token');
  return { challenge, byLink: challenge.linkHash === hash };
}

/** Finds a challenge under its account's lock, so that it cannot be passed twice at once. */
export async function lockChallenge(
  tx: LocalContext,
  bearer: string,
  purposes: readonly TokenPurpose[],
): Promise<Presented & { account: Account | null }> {
  const { id, accountId } = (await findChallenge(tx, bearer, purposes)).challenge;
  const account = accountId === null ? null : await lockAccount(tx.db, accountId);
  if (!account) await tx.db.select().from(challenges).where(eq(challenges.id, id)).for('update');
  return { ...(await findChallenge(tx, bearer, purposes)), account };
}

export async function updateChallenge(
  db: Db,
  { id }: Challenge,
  changes: Partial<Challenge>,
): Promise<void> {
  await db.update(challenges).set(changes).where(eq(challenges.id, id));
}

export async function dropChallenge(db: Db, { id }: Challenge): Promise<void> {
  await db.delete(challenges).where(eq(challenges.id, id));
}

/** Kills an account's open challenges: those for some purposes, or all. */
export async function dropChallenges(
  db: Db,
  accountId: string,
  purposes?: TokenPurpose[],
): Promise<void> {
  await db
    .delete(challenges)
    .where(
      and(eq(challenges.accountId, accountId), purposes && inArray(challenges.purpose, purposes)),
    );
}
