import { and, desc, eq, gt, isNotNull, ne, sql } from 'drizzle-orm';
import { abilityFrom } from '#common/identity/access/ability.ts';
import type { Device } from '#common/identity/api/devices.ts';
import type { SignedIn, TokenCheck } from '#common/identity/api/user.ts';
import { addMs, DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { clientGroupOf } from '#server/members/core/memberships.ts';
import { inTransaction, type Config, type LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import { findRow, addRow } from '#server/platform/db/row-queries.ts';
import { readPublicSettings } from '#server/platform/installation/settings.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { Caller, Principal, SignedInCaller } from '#server/platform/principal.ts';
import { digest, newToken } from '#server/platform/tokens.ts';
import { auditAccount, getAccount, lockAccount } from '../core/account-store.ts';
import { accounts, sessions, type Account, type Session } from '../core/tables/accounts.ts';
import { challenges } from '../core/tables/sign-ins.ts';
import { describeLockedUser, describeUser } from './describe-user.ts';
import { forgetSignedOutDevices } from './known-devices.ts';
import { nameDevice } from './name-device.ts';
import { proofsOf } from './verify-owner.ts';

export const ACCESS_LIFE_MS = HOUR_MS;
const SEEN_PRECISION_MS = MINUTE_MS;

/** When a session ends if it is not used again. The app's own idle logout comes much sooner. */
export function expiryAfterUse(keepSignedIn: boolean, now: Date): Date {
  return addMs(now, keepSignedIn ? 180 * DAY_MS : 12 * HOUR_MS);
}

/** A session that expired after this instant can still deliver what its device signed. */
export function oldestDeliverableSession(now: Date): Date {
  return addMs(now, -30 * DAY_MS);
}

/** The device signs its unsent work with this as the session ends, and then forgets it. */
export function outboxKeyOf(config: Config, sessionId: string): string {
  return keyedDigest(config, 'outbox', sessionId);
}

export async function describeTokenCheck(
  db: Db,
  { user, settings, session, personId }: Omit<Principal, 'ability'>,
): Promise<TokenCheck> {
  return {
    authorized: true,
    user,
    settings,
    client_group: session.locked ? null : await clientGroupOf(db, personId),
    session,
  };
}

export async function startSession(
  tx: LocalContext,
  account: Account,
  caller: Caller,
  wantsToStay = false,
  {
    lockedAfter,
    deviceSecret,
  }: Partial<Pick<Session, 'lockedAfter'>> & { deviceSecret?: string } = {},
): Promise<SignedIn> {
  const now = tx.clock.now();
  const settings = await readPublicSettings(tx.db);
  const keepSignedIn =
    wantsToStay && settings.security_settings.allow_keep_signed_in && account.kind !== 'admin';
  const id = tx.ids.uuid();
  const tokens = {
    access_token: newToken(),
    refresh_token: refreshTokenPrefix(tx.config, id) + newToken(),
  };
  const session = await addRow(tx.db, sessions, {
    ...nameDevice(caller.userAgent),
    id,
    accountId: account.id,
    accessHash: digest(tokens.access_token),
    accessExpiresAt: addMs(now, ACCESS_LIFE_MS),
    refreshHash: digest(tokens.refresh_token),
    keepSignedIn,
    lockedAfter,
    deviceHash: deviceSecret && digest(deviceSecret),
    address: caller.address,
    createdAt: now,
    lastSeenAt: now,
    expiresAt: expiryAfterUse(keepSignedIn, now),
  });
  await auditAccount(tx, account, 'signed_in', { ...caller, principal: undefined });
  return {
    ...tokens,
    outbox_key: outboxKeyOf(tx.config, id),
    ...(await describeTokenCheck(tx.db, await principalOf(tx, session, account.personId))),
  };
}

async function touchSession(
  ctx: LocalContext,
  session: Session,
  keepSignedIn: boolean,
): Promise<void> {
  const now = ctx.clock.now();
  if (session.pairUsedAt !== null && addMs(session.lastSeenAt, SEEN_PRECISION_MS) > now) return;
  await ctx.db
    .update(sessions)
    .set({
      pairUsedAt: session.pairUsedAt ?? now,
      lastSeenAt: now,
      expiresAt: expiryAfterUse(keepSignedIn, now),
    })
    .where(eq(sessions.accessHash, session.accessHash));
}

const readLive = lookup(
  { hash: 'text', now: 'timestamptz' },
  { session: sessions, personId: accounts.personId },
  ({ hash, now }) => sql`from ${sessions} join ${accounts} on ${accounts.id} = account_id
    where access_hash = ${hash} and access_expires_at > ${now} and status = 'active'`,
);

export async function principalOf(
  ctx: LocalContext,
  session: Session,
  personId: string,
): Promise<Principal> {
  const settings = await readPublicSettings(ctx.db);
  const keep_signed_in = session.keepSignedIn && settings.security_settings.allow_keep_signed_in;
  const withheld = session.lockedAfter && (await getAccount(ctx.db, session.accountId));
  const user = withheld
    ? describeLockedUser(withheld)
    : await describeUser(ctx, session.accountId, settings);
  const locked = withheld && { locked: { opens_with: await proofsOf(ctx.db, withheld) } };
  return {
    user,
    personId,
    settings,
    session: { _id: session.id, keep_signed_in, ...locked },
    ability: abilityFrom(user.ability),
  };
}

/** Who a live access token belongs to. */
export async function identify(
  ctx: LocalContext,
  accessToken: string,
): Promise<Principal | undefined> {
  const [found] = await readLive(ctx.db, { hash: digest(accessToken), now: ctx.clock.now() });
  if (!found) return undefined;
  const principal = await principalOf(ctx, found.session, found.personId);
  await touchSession(ctx, found.session, principal.session.keep_signed_in);
  return principal;
}

export async function sessionsStillAlive(ctx: LocalContext, ids: string[]): Promise<Set<string>> {
  const named = sql`${sessions.id} in (select value::uuid from jsonb_array_elements_text(${JSON.stringify(ids)}::text::jsonb))`;
  const rows = await ctx.db
    .select({ id: sessions.id })
    .from(sessions)
    .where(and(named, gt(sessions.expiresAt, ctx.clock.now())));
  return new Set(idsOf(rows));
}

/** Ends every session of an account, but for one if it is named. Open sockets close, and unsent work is withdrawn. */
export async function endSessions(
  tx: LocalContext,
  accountId: string,
  exceptId?: string | null,
): Promise<void> {
  await tx.db
    .delete(sessions)
    .where(
      and(eq(sessions.accountId, accountId), exceptId ? ne(sessions.id, exceptId) : undefined),
    );
  await publishChange(tx, 'session', accountId);
}

/** They proved a number, so they end once it is no longer the account's. */
export async function endLockedSessions(db: Db, accountId: string): Promise<void> {
  await db
    .delete(sessions)
    .where(and(eq(sessions.accountId, accountId), isNotNull(sessions.lockedAfter)));
}

/** How each refresh token of a session begins. Knowing the session's id is not enough to make it. */
export function refreshTokenPrefix(config: Config, sessionId: string): string {
  return `${sessionId}.${keyedDigest(config, 'mark', sessionId).slice(0, 16)}.`;
}

/** An account as a caller with no session, for work that goes on after its request. Null unless it is active. */
export async function callerOnBehalf(
  ctx: LocalContext,
  accountId: string,
  from: Pick<Caller, 'address' | 'language'>,
): Promise<SignedInCaller | null> {
  const { status, personId } = await getAccount(ctx.db, accountId);
  if (status !== 'active') return null;
  const settings = await readPublicSettings(ctx.db);
  const user = await describeUser(ctx, accountId, settings);
  const session = { _id: ctx.ids.uuid(), keep_signed_in: false };
  return {
    address: from.address,
    language: from.language,
    principal: { user, personId, settings, session, ability: abilityFrom(user.ability) },
  };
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
    const session = await findRow(tx.db, sessions, sessions.id, id);
    if (!session || (ownerId !== undefined && session.accountId !== ownerId)) return false;
    await recordSignOut(tx, session, caller);
    await tx.db.delete(sessions).where(eq(sessions.id, id));
    if (ownerId !== undefined && id !== caller.principal?.session._id)
      await forgetSignedOutDevices(tx, ownerId);
    return true;
  });
}

/** Ends a session's tokens at once. Its row stays, so that what its device signed can be delivered. */
export function expireSession(ctx: LocalContext, id: string, caller: Caller): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const now = tx.clock.now();
    const session = await findRow(tx.db, sessions, sessions.id, id);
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

/** The most recently used first, with those that are signed out but could still deliver something. */
export async function listDevices(
  ctx: LocalContext,
  { user, session }: Principal,
): Promise<Device[]> {
  const now = ctx.clock.now();
  const rows = await ctx.db
    .select()
    .from(sessions)
    .where(
      and(eq(sessions.accountId, user._id), gt(sessions.expiresAt, oldestDeliverableSession(now))),
    )
    .orderBy(desc(sessions.lastSeenAt), desc(sessions.id));
  return rows.map(
    ({ id, browser, system, address, createdAt, lastSeenAt, expiresAt, lockedAfter }) => ({
      _id: id,
      browser,
      system,
      address,
      created_at: createdAt.toISOString(),
      last_seen_at: lastSeenAt.toISOString(),
      current: id === session._id,
      locked: lockedAfter !== null,
      signed_out: expiresAt <= now,
    }),
  );
}
