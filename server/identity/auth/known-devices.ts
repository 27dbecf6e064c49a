import { and, desc, eq, notInArray } from 'drizzle-orm';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { digest } from '#server/platform/tokens.ts';
import { COLUMNS, type Contact } from '../core/contact.ts';
import { accounts, knownDevices } from '../core/tables/accounts.ts';

const MOST_DEVICES = 10;

/** Whether this device has given the password of the account that owns a contact. */
export async function isKnownDevice(
  db: Db,
  { channel, recipient }: Contact,
  secret: string,
): Promise<boolean> {
  const { value, confirmed } = COLUMNS[channel];
  const found = await db
    .select({ id: accounts.id })
    .from(knownDevices)
    .innerJoin(accounts, eq(accounts.id, knownDevices.accountId))
    .where(
      and(
        eq(accounts[value], recipient),
        eq(accounts[confirmed], true),
        eq(knownDevices.secretHash, digest(secret)),
      ),
    );
  return found.length > 0;
}

export async function rememberDevice(
  { db, clock }: LocalContext,
  accountId: string,
  secret: string | undefined,
): Promise<void> {
  if (secret === undefined) return;
  const used = { lastUsedAt: clock.now() };
  await db
    .insert(knownDevices)
    .values({ ...used, accountId, secretHash: digest(secret) })
    .onConflictDoUpdate({ target: [knownDevices.accountId, knownDevices.secretHash], set: used });
  const own = eq(knownDevices.accountId, accountId);
  const latest = db
    .select({ secretHash: knownDevices.secretHash })
    .from(knownDevices)
    .where(own)
    .orderBy(desc(knownDevices.lastUsedAt))
    .limit(MOST_DEVICES);
  await db.delete(knownDevices).where(and(own, notInArray(knownDevices.secretHash, latest)));
}

export async function forgetDevices(db: Db, accountId: string): Promise<void> {
  await db.delete(knownDevices).where(eq(knownDevices.accountId, accountId));
}
