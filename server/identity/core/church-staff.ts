import { and, eq, inArray, sql } from 'drizzle-orm';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { accounts, type Account } from './tables/accounts.ts';
import { accountRoles, roles } from './tables/permissions.ts';

/** The active accounts with a role at this very church; with a flag, only those whose role has it. */
export async function staffOf(db: Db, churchId: string, flag?: ChurchFlag): Promise<Account[]> {
  const holders = db
    .select({ id: accountRoles.accountId })
    .from(accountRoles)
    .innerJoin(roles, eq(roles.key, accountRoles.roleKey))
    .where(and(eq(accountRoles.churchId, churchId), flag && sql`${flag} = any(${roles.flags})`));
  return db
    .select()
    .from(accounts)
    .where(and(inArray(accounts.id, holders), eq(accounts.status, 'active')));
}

export function churchesServedBy(
  db: Db,
  accountIds: string[],
): Promise<{ accountId: string; churchId: string }[]> {
  return queryRows(
    db,
    sql`select account_id as "accountId", church_id as "churchId" from account_roles
      where church_id is not null
        and account_id in (select value::uuid from jsonb_array_elements_text(${JSON.stringify(accountIds)}::text::jsonb))`,
  );
}

export async function giveChurchRole(
  tx: LocalContext,
  accountId: string,
  churchId: string,
  roleKey: string,
): Promise<void> {
  await tx.db.insert(accountRoles).values({ accountId, churchId, roleKey }).onConflictDoNothing();
  await publishChange(tx, 'session', accountId);
}
