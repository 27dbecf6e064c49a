import type { TokenPurpose } from '#common/platform/api/call.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { refundRateLimit, throttle } from '#server/platform/limits/budgets.ts';
import type { Caller } from '#server/platform/principal.ts';
import type { Account } from '../core/tables/accounts.ts';
import type { Challenge } from '../core/tables/sign-ins.ts';
import { dropChallenge, lockChallenge, updateChallenge } from './challenges.ts';
import {
  looksLikeRecoveryCode,
  spendAppCode,
  spendRecoveryCode,
  withoutSpacing,
} from './second-factors.ts';
import { codeBudgets, hashCode } from './send-code.ts';

const TRIES_PER_CODE = 5;
/** Across challenges, so that starting again buys no more guesses. */
const WRONG_CODES_PER_HOUR = 15;

export interface Proof {
  bearer: string;
  code: string | undefined;
  caller: Caller;
}

export function proofOf({
  bearer,
  body,
  caller,
}: {
  bearer: string;
  body?: { code?: string } | null;
  caller: Caller;
}): Proof {
  return { bearer, code: body?.code, caller };
}

export interface Proved {
  challenge: Challenge;
  account: Account;
}

async function isCorrectCode(
  tx: LocalContext,
  challenge: Challenge,
  account: Account | null,
  { code = '', caller }: Proof,
): Promise<boolean> {
  const { purpose, codeHash, codeExpiresAt, data } = challenge;
  const typed = withoutSpacing(code);
  if (codeHash === hashCode(tx, challenge, typed)) {
    if (codeExpiresAt === null || codeExpiresAt <= tx.clock.now()) return false;
    for (const budget of codeBudgets(tx, challenge, caller)) await refundRateLimit(tx, budget);
    return true;
  }
  if (!account) return false;
  if (purpose === 'mfa_enroll') return spendAppCode(tx, account, data.secret, typed);
  if (!purpose.startsWith('mfa_')) return false;
  return (
    (await spendAppCode(tx, account, account.mfaSecret, typed)) ||
    spendRecoveryCode(tx, account, typed, caller)
  );
}

/**
 * Checks a link or a code. If it is right, uses the challenge up and does the work, in one
 * transaction. If it is wrong, that is counted for good before the refusal is thrown.
 */
export async function passChallenge<Result>(
  ctx: LocalContext,
  purposes: readonly TokenPurpose[],
  proof: Proof,
  work: (tx: LocalContext, challenge: Challenge, account: Account | null) => Promise<Result>,
): Promise<Result> {
  const outcome = await inTransaction(ctx, async (tx) => {
    const { challenge, account, byLink } = await lockChallenge(tx, proof.bearer, purposes);
    if (!byLink) {
      // A recovery code is for when the usual one fails, and is too long to guess, so it has its own tries.
      const recovering =
        challenge.purpose.startsWith('mfa_') && looksLikeRecoveryCode(proof.code ?? '');
      if (challenge.tries >= TRIES_PER_CODE && !recovering)
        throw new ApiError('code_spent', { field: 'code' });
      // By recipient where there may be no account, so that a decoy runs out like any other.
      const guessed = challenge.purpose.startsWith('mfa_')
        ? challenge.accountId
        : challenge.recipient;
      const kind = recovering ? 'recovery' : (challenge.purpose.split('_')[0] ?? '');
      const key = `wrong-codes:${keyedDigest(tx.config, kind, guessed ?? '')}`;
      const budget = { key, cap: WRONG_CODES_PER_HOUR, windowMs: HOUR_MS };
      await throttle(tx, budget, 'code');
      if (!(await isCorrectCode(tx, challenge, account, proof))) {
        await updateChallenge(tx.db, challenge, { tries: challenge.tries + 1 });
        return null;
      }
      await refundRateLimit(tx, budget);
    }
    await dropChallenge(tx.db, challenge);
    return { result: await work(tx, challenge, account) };
  });
  if (!outcome) throw new ApiError('wrong_code', { field: 'code' });
  return outcome.result;
}

/** Like `passChallenge`, for one that belongs to an account. */
export function verifyChallenge<Result>(
  ctx: LocalContext,
  purposes: readonly TokenPurpose[],
  proof: Proof,
  work: (tx: LocalContext, proved: Proved) => Promise<Result>,
): Promise<Result> {
  return passChallenge(ctx, purposes, proof, (tx, challenge, account) => {
    if (!account) throw new ApiError('wrong_code', { field: 'code' });
    return work(tx, { challenge, account });
  });
}
