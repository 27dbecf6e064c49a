import { and, eq, notExists } from 'drizzle-orm';
import { abilityFrom, rulesFor, type Rule } from '#common/identity/access/ability.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, lockKey, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { getAccount } from './account-store.ts';
import { readRights } from './read-rights.ts';
import { FULL_ADMIN } from './ship-roles.ts';
import { accounts } from './tables/accounts.ts';
import { accountRoles, specialRules } from './tables/permissions.ts';
import { RIGHTS_LOCK } from './write-rights.ts';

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
