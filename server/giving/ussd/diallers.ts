import { and, eq, gt, lte } from 'drizzle-orm';
import type { UssdCallback } from '#common/payments/api/webhooks.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { parseGhanaMobile, suggestNetwork, type Network } from '#common/platform/phone.ts';
import type { Config, LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { ussdDiallers, type RememberedDialler } from '../core/tables/ussd.ts';
import type { Dialler } from '../core/ussd-steps.ts';

/** A number that has gone quiet may be issued to someone else. */
const REMEMBER_FOR_MS = 90 * DAY_MS;

const NETWORK_BY_NAME: [RegExp, Network][] = [
  [/mtn/iu, 'mtn'],
  [/voda|telecel/iu, 'telecel'],
  [/airtel|tigo|^at$/iu, 'at'],
];

/** Keyed, since there are few enough phone numbers and codes to try them all. */
export function ussdDigest(config: Config, ...parts: string[]): string {
  return keyedDigest(config, 'ussd', ...parts).slice(0, 27);
}

/** Null for a phone that has no wallet that we could prompt. Numbers move, so the provider's word on the network comes first. */
export function readDialler(
  config: Config,
  { msisdn, network: named }: UssdCallback,
): Omit<Dialler, 'language' | 'dialledAt'> | null {
  const phone = parseGhanaMobile(msisdn);
  const network =
    NETWORK_BY_NAME.find(([name]) => name.test(named ?? ''))?.[1] ?? suggestNetwork(msisdn);
  return phone && network ? { key: ussdDigest(config, phone), phone, network } : null;
}

function rememberedSince({ clock }: LocalContext): Date {
  return addMs(clock.now(), -REMEMBER_FOR_MS);
}

export async function recallDialler(
  ctx: LocalContext,
  key: string,
): Promise<RememberedDialler | undefined> {
  const [known] = await ctx.db
    .select()
    .from(ussdDiallers)
    .where(and(eq(ussdDiallers.key, key), gt(ussdDiallers.usedAt, rememberedSince(ctx))));
  return known;
}

export async function rememberDialler(
  tx: LocalContext,
  { key, language }: Dialler,
  giftId?: string,
): Promise<void> {
  const lastGiftId = giftId ?? (await recallDialler(tx, key))?.lastGiftId ?? null;
  const set = { language, lastGiftId, usedAt: tx.clock.now() };
  await tx.db
    .insert(ussdDiallers)
    .values({ key, ...set })
    .onConflictDoUpdate({ target: ussdDiallers.key, set });
}

export async function forgetDialler(db: Db, key: string): Promise<void> {
  await db.delete(ussdDiallers).where(eq(ussdDiallers.key, key));
}

export async function purgeInactiveDiallers(ctx: LocalContext): Promise<void> {
  await ctx.db.delete(ussdDiallers).where(lte(ussdDiallers.usedAt, rememberedSince(ctx)));
}
