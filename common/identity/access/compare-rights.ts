import {
  abilityFrom,
  FLAG_GRANTS,
  rulesFor,
  specialRules,
  type Rights,
  type Rule,
} from './ability.ts';
import type { ChurchFlag } from './permissions.ts';

/** Whether `own` has every platform right in `theirs`, down to the things that special rules name. */
export function isWithin(theirs: Rights, own: Rule[]): boolean {
  const theirRules = rulesFor({ ...theirs, churchRoles: [] });
  const [they, caller] = [abilityFrom(theirRules), abilityFrom(own)];
  const special = specialRules(theirs.specialAllow, false).flatMap(({ subject, action }) =>
    action.map((each) => `${subject}:${each}`),
  );
  const named = [...theirRules, ...own].flatMap(({ conditions }) =>
    conditions && '_id' in conditions ? conditions : [],
  );
  return [...new Set([...theirs.grants, ...special])].every((grant) =>
    [{}, ...named].every((target) => !they.can(grant, target) || caller.can(grant, target)),
  );
}

/** Whether each grant is held for everything, with no denial. Only then can it be handed on. */
export function holdsEveryGrant(own: Rule[], grants: string[]): boolean {
  return isWithin(
    { userType: 'admin', grants, churchRoles: [], specialAllow: [], specialDeny: [] },
    own,
  );
}

/** The platform's grants that match a church role's. Counting cash has none, since no admin does it. */
export function grantsOfFlags(flags: ChurchFlag[]): string[] {
  return flags.filter((flag) => flag !== 'count').flatMap((flag) => FLAG_GRANTS[flag]);
}
