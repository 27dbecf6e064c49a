import type { SpecialRule } from './ability.ts';
import { grantsOfRule, splitUrn } from './codes.ts';
import { RESOURCES, splitGrant } from './permissions.ts';

/** Each action is taken on a screen that a view opens: that of its own resource, or for a refund that of gifts. */
const NEEDS = new Map<string, string>([
  ...Object.entries<readonly string[]>(RESOURCES).flatMap(([resource, actions]) =>
    actions
      .filter((action) => action !== 'CanView' && actions.includes('CanView'))
      .map((action) => [`${resource}:${action}`, `${resource}:CanView`] as const),
  ),
  ['Refund:CanCreate', 'Gift:CanView'],
]);

/** The grants without which these would do nothing. */
export function grantsNeededBy(grants: string[]): string[] {
  return grants.flatMap((grant) => NEEDS.get(grant) ?? []);
}

/** An allowing rule with what its actions need. A rule holds for its own kind alone. */
export function withNeededActions(rule: SpecialRule): SpecialRule {
  const needed = grantsNeededBy(grantsOfRule(rule))
    .map(splitGrant)
    .flatMap(([resource, action]) => (resource === splitUrn(rule.resource)[0] ? action : []));
  return { ...rule, actions: [...new Set([...rule.actions, ...needed])] };
}
