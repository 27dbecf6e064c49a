import { asc, eq, inArray } from 'drizzle-orm';
import type { Rights, SpecialRule } from '#common/identity/access/ability.ts';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { statement } from '#server/platform/db/statement.ts';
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

const readHeld = statement(['accountId'], (db, { accountId }) =>
  db
    .select({ role: roles, church: churches })
    .from(accountRoles)
    .innerJoin(roles, eq(roles.key, accountRoles.roleKey))
    .leftJoin(churches, eq(churches.id, accountRoles.churchId))
    .where(eq(accountRoles.accountId, accountId))
    .orderBy(asc(churches.name), asc(roles.key)),
);

const readSpecial = statement(['accountId'], (db, { accountId }) =>
  db
    .select()
    .from(specialRules)
    .where(eq(specialRules.accountId, accountId))
    .orderBy(asc(specialRules.resource), asc(specialRules.actions)),
);

export async function readRights(db: Db, account: Account): Promise<HeldRights> {
  const held = await readHeld(db, { accountId: account.id });
  const special = await readSpecial(db, { accountId: account.id });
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
