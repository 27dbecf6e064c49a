import { RESOURCES, type Grant } from '#common/access/permissions.ts';
import { ROLE_FLAGS } from '#common/churches.ts';
import type { LocalContext } from '../../context.ts';
import {
  policies,
  policyGrants,
  resourceActions,
  resources,
  rolePolicies,
  roles,
} from './tables.ts';

export const FULL_ADMIN = 'full_admin';
export const CHURCH_ADMINISTRATOR = 'administrator';

const ACTIONS = Object.entries(RESOURCES).flatMap(([resource, actions]) =>
  actions.map((action) => ({ grant: `${resource}:${action}`, resource, action })),
);

const POLICIES: Record<string, string[]> = {
  everything: ACTIONS.map(({ grant }) => grant),
  support_desk: ['SupportTicket:CanView', 'SupportTicket:CanUpdate'] satisfies Grant[],
};
const ADMIN_ROLES = { [FULL_ADMIN]: 'everything', support_agent: 'support_desk' };

/** Adds whatever this version knows and the database lacks, so a full admin gains each new grant. */
export async function shipRoles({ db }: LocalContext): Promise<void> {
  await db
    .insert(resources)
    .values(Object.keys(RESOURCES).map((name) => ({ name })))
    .onConflictDoNothing();
  await db.insert(resourceActions).values(ACTIONS).onConflictDoNothing();
  await db
    .insert(policies)
    .values(Object.keys(POLICIES).map((key) => ({ key })))
    .onConflictDoNothing();
  const granted = Object.entries(POLICIES).flatMap(([policyKey, grants]) =>
    grants.map((grant) => ({ policyKey, grant })),
  );
  await db.insert(policyGrants).values(granted).onConflictDoNothing();
  await db
    .insert(roles)
    .values([
      ...Object.keys(ADMIN_ROLES).map((key) => ({ key, kind: 'admin' as const, flags: [] })),
      ...Object.entries(ROLE_FLAGS).map(([key, flags]) => ({
        key,
        kind: 'church' as const,
        flags,
      })),
    ])
    .onConflictDoNothing();
  const joined = Object.entries(ADMIN_ROLES).map(([roleKey, policyKey]) => ({
    roleKey,
    policyKey,
  }));
  await db.insert(rolePolicies).values(joined).onConflictDoNothing();
}
