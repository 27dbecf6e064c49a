import { createDecipheriv, createECDH, createHash, type ECDH } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { setCountPin } from '#common/books/api/counts.ts';
import { PIN_NONCE, PUBLIC_KEY_BYTES } from '#common/books/counts/sealed-pin.ts';
import { isEasyPin } from '#common/books/counts/sheet.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { callerOnBehalf } from '#server/identity/auth/sessions.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import {
  hashPassword,
  matchesPasswordHash,
  verifyPassword,
} from '#server/identity/core/passwords.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type Config, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import {
  refundRateLimit,
  resetRateLimit,
  throttle,
  type RateLimit,
} from '#server/platform/limits/budgets.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import { countPins } from '../core/tables/counts.ts';
import { COUNT_GRANT, hasDirectRole } from './count-store.ts';

const TAG_BYTES = 16;

function wrongPins(accountId: string): RateLimit {
  return { key: `count-pin:${accountId}`, cap: 5, windowMs: DAY_MS };
}

/** Six digits are quickly tried, so a copy of the database alone must not be enough to try them. */
function peppered(config: Config, accountId: string, pin: string): string {
  return keyedDigest(config, 'count pin', accountId, pin);
}

function sealingPair(config: Config): ECDH {
  const pair = createECDH('prime256v1');
  pair.setPrivateKey(Buffer.from(keyedDigest(config, 'sealed pins'), 'base64url'));
  return pair;
}

export function publicPinKey(config: Config): string {
  return sealingPair(config).getPublicKey('base64');
}

/** Undoes `sealPin`. Null if it was sealed for another sheet or to another key. */
export function openSealedPin(config: Config, sealed: string, about: string): string | null {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const shared = sealingPair(config).computeSecret(bytes.subarray(0, PUBLIC_KEY_BYTES));
    const key = createHash('sha256').update(shared).digest();
    const decipher = createDecipheriv('aes-256-gcm', key, PIN_NONCE, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(about)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(PUBLIC_KEY_BYTES, -TAG_BYTES)),
      decipher.final(),
    ]).toString();
  } catch {
    return null;
  }
}

export async function storePin(
  tx: LocalContext,
  pin: string,
  caller: SignedInCaller,
): Promise<void> {
  const accountId = caller.principal.user._id;
  const pinHash = await hashPassword(peppered(tx.config, accountId, pin));
  await tx.db
    .insert(countPins)
    .values({ accountId, pinHash })
    .onConflictDoUpdate({ target: countPins.accountId, set: { pinHash } });
  await resetRateLimit(tx, wrongPins(accountId));
  await auditStaff(tx, caller, {
    action: 'count_pin.changed',
    subjectId: accountId,
    churchId: caller.principal.user.church?._id,
  });
}

export async function choosePin(
  ctx: LocalContext,
  { pin, password }: ParsedInput<typeof setCountPin>['body'],
  caller: SignedInCaller,
): Promise<void> {
  if (isEasyPin(pin)) throw new ApiError('easy_pin', { field: 'pin' });
  await verifyPassword(ctx, caller.principal.user._id, password);
  await inTransaction(ctx, (tx) => storePin(tx, pin, caller));
}

export async function forgetPin(db: Db, accountId: string): Promise<void> {
  await db.delete(countPins).where(eq(countPins.accountId, accountId));
}

/** Gives the counter whose PIN it is, as a caller. Call it outside a transaction, so that a wrong try counts. */
export async function provePin(
  ctx: LocalContext,
  churchId: string,
  { user_id: accountId, pin }: { user_id: string; pin: string },
  from: Caller,
): Promise<SignedInCaller> {
  const isStaff = (await staffOf(ctx.db, churchId)).some(({ id }) => id === accountId);
  const counter = isStaff ? await callerOnBehalf(ctx, accountId, from) : null;
  if (!counter || !hasDirectRole(counter.principal, COUNT_GRANT, churchId))
    throw new ApiError('not_a_counter', { field: 'second.user_id' });
  const budget = wrongPins(accountId);
  await throttle(ctx, budget, 'second.pin');
  const [kept] = await ctx.db.select().from(countPins).where(eq(countPins.accountId, accountId));
  if (!(await matchesPasswordHash(peppered(ctx.config, accountId, pin), kept?.pinHash)))
    throw new ApiError('wrong_pin', { field: 'second.pin' });
  await refundRateLimit(ctx, budget);
  return counter;
}
