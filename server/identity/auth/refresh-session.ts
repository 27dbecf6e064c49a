import { and, eq, gt, or } from 'drizzle-orm';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { equals } from '#server/platform/lists/filters.ts';
import type { Caller } from '#server/platform/principal.ts';
import { digest, newToken } from '#server/platform/tokens.ts';
import { sessions } from '../core/tables/accounts.ts';
import {
  ACCESS_LIFE_MS,
  endSession,
  expiryAfterUse,
  refreshTokenPrefix,
  outboxKeyOf,
} from './sessions.ts';

/** A copy of a request can still be in the network this long after its retry was answered. */
const REPLAY_GRACE_MS = 2 * MINUTE_MS;

interface Pair {
  access_token: string;
  refresh_token: string;
  outbox_key: string;
}

/**
 * Rotates a refresh token. The new pair derives from the old token and a random salt, so the same
 * request gets the same pair again, for as long as the device shows no sign of having it. Once it
 * has, the old token turning up means that it was copied, and the session ends. A token begins with
 * its session's mark, so that a copy is known for one however old it is.
 */
export async function refreshSession(
  ctx: LocalContext,
  token: string,
  caller: Caller,
): Promise<Pair> {
  const hash = digest(token);
  const [first = ''] = token.split('.');
  const namedId = token.startsWith(refreshTokenPrefix(ctx.config, first)) ? first : undefined;
  const result = await inTransaction(ctx, async (tx): Promise<Pair | { copiedFrom?: string }> => {
    const now = tx.clock.now();
    const [session] = await tx.db
      .select()
      .from(sessions)
      .where(
        and(
          or(
            eq(sessions.refreshHash, hash),
            eq(sessions.previousHash, hash),
            equals(sessions.id, namedId),
          ),
          gt(sessions.expiresAt, now),
        ),
      )
      .for('update');
    if (!session) return {};
    // The setting may have been turned off since the device signed in.
    const { allow_keep_signed_in } = await readSetting(tx.db, 'security_settings');
    const keepSignedIn = session.keepSignedIn && allow_keep_signed_in;
    if (expiryAfterUse(keepSignedIn, session.lastSeenAt) <= now) return {};
    const replay = session.previousHash === hash;
    if (!replay && session.refreshHash !== hash) return { copiedFrom: session.id };
    if (replay && session.pairUsedAt && addMs(session.pairUsedAt, REPLAY_GRACE_MS) < now) {
      return { copiedFrom: session.id };
    }
    const salt = (replay && session.salt) || newToken();
    const pair = {
      access_token: keyedDigest(tx.config, 'access', salt, token),
      refresh_token:
        refreshTokenPrefix(tx.config, session.id) + keyedDigest(tx.config, 'refresh', salt, token),
      outbox_key: outboxKeyOf(tx.config, session.id),
    };
    await tx.db
      .update(sessions)
      .set({
        accessHash: digest(pair.access_token),
        accessExpiresAt: addMs(now, ACCESS_LIFE_MS),
        refreshHash: digest(pair.refresh_token),
        previousHash: hash,
        salt,
        pairUsedAt: replay ? session.pairUsedAt : null,
        address: caller.address,
        lastSeenAt: now,
        expiresAt: expiryAfterUse(keepSignedIn, now),
      })
      .where(eq(sessions.id, session.id));
    return pair;
  });
  if ('access_token' in result) return result;
  if (result.copiedFrom) await endSession(ctx, result.copiedFrom, caller);
  throw new ApiError('invalid_token', { field: 'refresh_token' });
}
