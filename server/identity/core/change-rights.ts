import { and, eq, notExists } from 'drizzle-orm';
import {
  abilityFrom,
  rulesFor,
  type Rule,
  type SpecialRule,
} from '#common/identity/access/ability.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, lockKey, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { getAccount } from './account-store.ts';
import { readRights } from './read-rights.ts';
import { FULL_ADMIN } from './seed-roles.ts';
import { accounts, type Account } from './tables/accounts.ts';
import { accountRoles, roles, specialRules } from './tables/permissions.ts';

/** Someone who is changing rights, with their own as they are now. */
export interface Actor {
  id: string;
  rules: Rule[];
  roleKeys: string[];
}

/**
 * Takes the lock under which all rights change, and reads the caller's again, since whoever held
 * the lock before may have taken them away.
 */
export async function lockRights(
  tx: LocalContext,
  { principal }: SignedInCaller,
  grant: Grant,
  id?: string,
): Promise<Actor> {
  await lockKey(tx.db, RIGHTS_LOCK);
  const own = await getAccount(tx.db, principal.user._id);
  const rights = await readRights(tx.db, own);
  const rules = rulesFor(rights);
  if (own.status !== 'active' || !abilityFrom(rules).can(grant, { _id: id }))
    throw new ApiError('beyond_own_rights');
  return { id: own.id, rules, roleKeys: rights.roles.map(({ key }) => key) };
}

/** The active accounts that can do everything: they hold the role, and are denied nothing. */
export async function fullAdminIds(db: Db): Promise<string[]> {
  const denials = db
    .select()
    .from(specialRules)
    .where(and(eq(specialRules.accountId, accounts.id), eq(specialRules.effect, 'deny')));
  const rows = await db
    .select({ id: accounts.id })
    .from(accountRoles)
    .innerJoin(accounts, eq(accounts.id, accountRoles.accountId))
    .where(
      and(eq(accountRoles.roleKey, FULL_ADMIN), eq(accounts.status, 'active'), notExists(denials)),
    );
  return idsOf(rows);
}

export async function isLastFullAdmin(db: Db, accountId: string): Promise<boolean> {
  const ids = await fullAdminIds(db);
  return ids.length === 1 && ids[0] === accountId;
}

/** Held while rights are taken away, so that two admins cannot remove each other at once. */
export const RIGHTS_LOCK = 'rights';

export interface WantedRights {
  roles: { key: string; church_id?: string }[];
  special_allow?: SpecialRule[];
  special_deny?: SpecialRule[];
}

async function refuseUnfitRoles(
  db: Db,
  account: Account,
  wanted: WantedRights['roles'],
): Promise<void> {
  const known = await db.select().from(roles);
  const kind = account.kind === 'admin' ? 'admin' : 'church';
  for (const [index, { key, church_id }] of wanted.entries()) {
    const field = `roles.${index}`;
    const fits = known.some((role) => role.key === key && role.kind === kind);
    if (!fits || (church_id === undefined) !== (kind === 'admin')) {
      const message =
        kind === 'admin' ? "Must be an admin's role" : "Must be a church's role, with its church";
      throw new ApiError('invalid_request', { details: [{ field, message }] });
    }
    if (church_id !== undefined) await getChurch(db, church_id, `${field}.church_id`);
  }
}

/** Replaces all of an account's roles and special rules. */
export async function writeRights(tx: Db, account: Account, wanted: WantedRights): Promise<void> {
  const accountId = account.id;
  await refuseUnfitRoles(tx, account, wanted.roles);
  await tx.delete(accountRoles).where(eq(accountRoles.accountId, accountId));
  await tx.delete(specialRules).where(eq(specialRules.accountId, accountId));
  for (const { key, church_id } of wanted.roles) {
    await tx
      .insert(accountRoles)
      .values({ accountId, roleKey: key, churchId: church_id })
      .onConflictDoNothing();
  }
  for (const effect of ['allow', 'deny'] as const) {
    for (const rule of wanted[`special_${effect}`] ?? []) {
      await tx.insert(specialRules).values({ ...rule, accountId, effect });
    }
  }
}
