import { createMongoAbility, subject, type MongoAbility } from '@casl/ability';
import { splitGrant, URN, type ChurchFlag, type UserType } from './permissions.ts';

export interface Rule {
  action: string[];
  subject: string;
  conditions?: { _id: string } | { church_line: string };
  inverted?: boolean;
}

export interface SpecialRule {
  resource: string;
  actions: string[];
}

/** Everything that decides what someone may do. */
export interface Rights {
  userType: UserType;
  grants: string[];
  churchRoles: { churchId: string; flags: ChurchFlag[] }[];
  specialAllow: SpecialRule[];
  specialDeny: SpecialRule[];
}

/** A thing as the rules see it. `church_line` holds its church and those above. */
export interface Target {
  _id?: string;
  church_line?: string[];
}

/** The parts of the app are subjects too, so that guards and menus ask the same way. */
export const GUEST_RULES: Rule[] = [
  { action: ['read'], subject: 'AppRoot' },
  { action: ['read'], subject: 'AuthRoute' },
];

const AREAS: Record<UserType, string[]> = {
  member: ['MemberArea'],
  church: ['MemberArea', 'ChurchArea'],
  admin: ['AdminArea'],
};

export const FLAG_GRANTS: Record<ChurchFlag, string[]> = {
  view_dashboard: ['Dashboard:CanView'],
  view_transactions: ['Gift:CanView'],
  view_givers: ['Giver:CanView'],
  view_settlements: ['Settlement:CanView'],
  refund: ['Refund:CanCreate'],
  count: ['Count:CanCreate'],
  manage_cash: ['Cash:CanView', 'Cash:CanUpdate'],
  manage_roll: ['Roll:CanView', 'Roll:CanUpdate'],
  view_returns: ['Return:CanView'],
  manage_returns: ['Return:CanUpdate'],
  manage_users: ['ChurchUser:CanView', 'ChurchUser:CanUpdate'],
  manage_profile: ['Church:CanUpdate'],
};

function grantRule(grant: string): Rule {
  const [resource, action] = splitGrant(grant);
  return { action: [action], subject: resource };
}

export function specialRules(rules: SpecialRule[], inverted: boolean): Rule[] {
  return rules.flatMap(({ resource, actions }) => {
    const [, name, id] = URN.exec(resource) ?? [];
    if (name === undefined || id === undefined) return [];
    return {
      action: actions,
      subject: name,
      inverted,
      ...(id !== '*' && { conditions: { _id: id.toLowerCase() } }),
    };
  });
}

/** The one rule set, for the server, the guards and the menus. Later rules win, so denials are last. */
export function rulesFor(rights: Rights): Rule[] {
  const atChurches = rights.churchRoles.flatMap(({ churchId, flags }) =>
    ['Church:CanView', ...flags.flatMap((flag) => FLAG_GRANTS[flag])].map((grant) => ({
      ...grantRule(grant),
      conditions: { church_line: churchId },
    })),
  );
  return [
    ...GUEST_RULES,
    ...AREAS[rights.userType].map((area) => ({ action: ['read'], subject: area })),
    ...rights.grants.map(grantRule),
    ...atChurches,
    ...specialRules(rights.specialAllow, false),
    ...specialRules(rights.specialDeny, true),
  ];
}

export interface Ability {
  /** Whether a grant holds for a target. With none, whether it holds without any condition. */
  can(grant: string, target?: Target): boolean;
  /** Whether it holds for anything at all. Never enough to let a record be read. */
  canSome(grant: string): boolean;
}

export function abilityFrom(rules: Rule[]): Ability {
  const casl: MongoAbility = createMongoAbility(rules);
  return {
    can(grant, target = {}) {
      const [resource, action] = splitGrant(grant);
      return casl.can(action, subject(resource, { ...target }));
    },
    canSome(grant) {
      const [resource, action] = splitGrant(grant);
      return casl.can(action, resource);
    },
  };
}
