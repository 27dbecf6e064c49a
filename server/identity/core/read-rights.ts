import { eq, inArray, sql } from 'drizzle-orm';
import type { Rights, SpecialRule } from '#common/identity/access/ability.ts';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { lookup, orNull, together } from '#server/platform/db/lookup.ts';
import type { Account } from './tables/accounts.ts';
import {
  accountRoles,
  policyGrants,
  roleGrants,
  rolePolicies,
  roles,
  specialRules,
} from './tables/permissions.ts';

export interface HeldRole {
  key: string;
  church: Church | null;
}

async function grantsOfRoles(db: Db, roleKeys: string[]): Promise<string[]> {
  if (roleKeys.length === 0) return [];
  const rows = await db
    .select({ grant: policyGrants.grant })
    .from(rolePolicies)
    .innerJoin(policyGrants, eq(policyGrants.policyKey, rolePolicies.policyKey))
    .where(inArray(rolePolicies.roleKey, roleKeys))
    .union(
      db
        .select({ grant: roleGrants.grant })
        .from(roleGrants)
        .where(inArray(roleGrants.roleKey, roleKeys)),
    );
  return rows.map((row) => row.grant).sort();
}

/** Levels above an assembly see gifts without their givers, unless a special rule allows it. */
export function flagsAt(church: Church, flags: ChurchFlag[]): ChurchFlag[] {
  return flags.filter((flag) => flag !== 'view_givers' || church.level === 'assembly');
}

export type HeldRights = Rights & { roles: HeldRole[] };

const readHeld = lookup(
  { accountId: 'uuid' },
  { role: roles, church: orNull(churches) },
  ({
    accountId,
  }) => sql`from ${accountRoles} join ${roles} on ${roles.key} = ${accountRoles.roleKey}
    left join ${churches} on ${churches.id} = ${accountRoles.churchId}
    where ${accountRoles.accountId} = ${accountId} order by ${churches.name}, ${roles.key}`,
);

const readSpecial = lookup(
  { accountId: 'uuid' },
  { effect: specialRules.effect, resource: specialRules.resource, actions: specialRules.actions },
  ({ accountId }) =>
    sql`from ${specialRules} where account_id = ${accountId} order by resource, actions`,
);

type Given = [Awaited<ReturnType<typeof readHeld>>, Awaited<ReturnType<typeof readSpecial>>];

/** The roles and special rules that an account has been given. */
export function readGiven(db: Db, accountId: string): Promise<Given> {
  return together(() => [readHeld(db, { accountId }), readSpecial(db, { accountId })]);
}

export async function readRights(db: Db, account: Account): Promise<HeldRights> {
  return rightsFrom(db, account, await readGiven(db, account.id));
}

export async function rightsFrom(
  db: Db,
  account: Account,
  [held, special]: Given,
): Promise<HeldRights> {
  const withEffect = (effect: string): SpecialRule[] =>
    special
      .filter((rule) => rule.effect === effect)
      .map(({ resource, actions }) => ({ resource, actions }));

  const churchRoles = held.flatMap(({ role, church }) =>
    church ? { churchId: church.id, flags: flagsAt(church, role.flags) } : [],
  );
  return {
    userType: account.kind === 'member' && churchRoles.length > 0 ? 'church' : account.kind,
    grants: await grantsOfRoles(
      db,
      held.filter(({ church }) => !church).map(({ role }) => role.key),
    ),
    churchRoles,
    specialAllow: withEffect('allow'),
    specialDeny: withEffect('deny'),
    roles: held.map(({ role, church }) => ({ key: role.key, church })),
  };
}
