import { eq } from 'drizzle-orm';
import type { SpecialRule } from '#common/identity/access/ability.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { Account } from './tables/accounts.ts';
import { accountRoles, roles, specialRules } from './tables/permissions.ts';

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
