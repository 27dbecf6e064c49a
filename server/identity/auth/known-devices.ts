import { and, desc, eq, gt, notExists, notInArray } from 'drizzle-orm';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { digest } from '#server/platform/tokens.ts';
import { COLUMNS, type Contact } from '../core/contact.ts';
import { accounts, knownDevices, sessions } from '../core/tables/accounts.ts';

const MOST_DEVICES = 10;

/** Whether this device is known to the account that owns a contact. */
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

export async function isDeviceOf(
  db: Db,
  accountId: string,
  secret: string | undefined,
): Promise<boolean> {
  if (secret === undefined) return false;
  const known = and(
    eq(knownDevices.accountId, accountId),
    eq(knownDevices.secretHash, digest(secret)),
  );
  return (await db.$count(knownDevices, known)) > 0;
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

/** A stolen phone has the SIM in it, so one that was signed out from elsewhere must not get back in with a code. */
export async function forgetSignedOutDevices(
  { db, clock }: LocalContext,
  accountId: string,
): Promise<void> {
  const signedIn = and(
    eq(sessions.accountId, accountId),
    eq(sessions.deviceHash, knownDevices.secretHash),
    gt(sessions.expiresAt, clock.now()),
  );
  await db
    .delete(knownDevices)
    .where(
      and(
        eq(knownDevices.accountId, accountId),
        notExists(db.select().from(sessions).where(signedIn)),
      ),
    );
}
