import { ROLE_FLAGS } from '#common/churches/churches.ts';
import { FULL_ADMIN } from '#common/identity/access/codes.ts';
import { RESOURCES, type Grant } from '#common/identity/access/permissions.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import {
  policies,
  policyGrants,
  resourceActions,
  resources,
  rolePolicies,
  roles,
} from './tables/permissions.ts';

export { FULL_ADMIN };
export const CHURCH_ADMINISTRATOR = 'administrator';
export const EVERYTHING = 'everything';

const ACTIONS = Object.entries(RESOURCES).flatMap(([resource, actions]) =>
  actions.map((action) => ({ grant: `${resource}:${action}` as Grant, resource, action })),
);
export const SHIPPED_GRANTS = ACTIONS.map(({ grant }) => grant);

const allOf = (...names: (keyof typeof RESOURCES)[]): Grant[] =>
  SHIPPED_GRANTS.filter((grant) => names.some((name) => grant.startsWith(`${name}:`)));

export const SHIPPED_POLICIES = {
  everything: SHIPPED_GRANTS,
  reading: SHIPPED_GRANTS.filter(
    (grant) => grant.endsWith(':CanView') && grant !== 'Giver:CanView',
  ),
  money_reading: [
    'Dashboard:CanView',
    'Gift:CanView',
    'Settlement:CanView',
    'Church:CanView',
    'OfferingType:CanView',
  ],
  money_handling: allOf('Gift', 'Settlement', 'Refund', 'ApiKey'),
  giver_names: ['Giver:CanView'],
  church_review: ['Church:CanView', 'Church:CanApprove'],
  church_upkeep: allOf('Church', 'ChurchUser', 'OfferingType').filter(
    (grant) => grant !== 'Church:CanApprove',
  ),
  support_desk: allOf('SupportTicket'),
  user_care: allOf('User'),
  outreach: [...allOf('Content', 'Message', 'Group'), 'Church:CanView', 'User:CanView'],
  event_running: allOf('Event', 'EventCenter'),
  event_gate: ['Event:CanView', 'Event:CanCheckIn'],
} satisfies Record<string, Grant[]>;

export const SHIPPED_ROLES = {
  full_admin: ['everything'],
  finance: ['money_reading', 'money_handling', 'giver_names'],
  church_approver: ['church_review'],
  church_registrar: ['church_upkeep'],
  support_agent: ['support_desk'],
  account_manager: ['support_desk', 'user_care'],
  communications: ['outreach'],
  event_organiser: ['event_running'],
  gate_steward: ['event_gate'],
  auditor: ['reading'],
} satisfies Record<string, (keyof typeof SHIPPED_POLICIES)[]>;

/**
 * Adds whatever this version knows and the database lacks, so a full admin gains each new grant.
 * Any other policy or role is filled only when it is new, since an admin may have changed it.
 */
export function seedRoles(ctx: LocalContext): Promise<void> {
  return inTransaction(ctx, async ({ db }) => {
    await db
      .insert(resources)
      .values(Object.keys(RESOURCES).map((name) => ({ name })))
      .onConflictDoNothing();
    await db.insert(resourceActions).values(ACTIONS).onConflictDoNothing();

    const newPolicies = await db
      .insert(policies)
      .values(Object.keys(SHIPPED_POLICIES).map((key) => ({ key })))
      .onConflictDoNothing()
      .returning();
    const granted = Object.entries(SHIPPED_POLICIES)
      .filter(([key]) => key === EVERYTHING || newPolicies.some((each) => each.key === key))
      .flatMap(([policyKey, grants]) => grants.map((grant) => ({ policyKey, grant })));
    await db.insert(policyGrants).values(granted).onConflictDoNothing();

    const newRoles = await db
      .insert(roles)
      .values([
        ...Object.keys(SHIPPED_ROLES).map((key) => ({ key, kind: 'admin' as const, flags: [] })),
        ...Object.entries(ROLE_FLAGS).map(([key, flags]) => ({
          key,
          kind: 'church' as const,
          flags,
        })),
      ])
      .onConflictDoNothing()
      .returning();
    const joined = Object.entries(SHIPPED_ROLES)
      .filter(([key]) => key === FULL_ADMIN || newRoles.some((each) => each.key === key))
      .flatMap(([roleKey, keys]) => keys.map((policyKey) => ({ roleKey, policyKey })));
    await db.insert(rolePolicies).values(joined).onConflictDoNothing();
  });
}
