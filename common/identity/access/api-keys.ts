import type { Rule } from './ability.ts';
import { abilityFrom } from './ability.ts';
import { splitGrant, type Grant } from './permissions.ts';

export const KEY_PREFIX = 'offertory_key_';

export const KEY_SCOPES = [
  'transactions',
  'givers',
  'settlements',
  'recurring',
  'churches',
] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

export const SCOPE_GRANTS: Record<KeyScope, Grant> = {
  transactions: 'Gift:CanView',
  givers: 'Giver:CanView',
  settlements: 'Settlement:CanView',
  recurring: 'Gift:CanView',
  churches: 'Church:CanView',
};

const onBothSides = (...paths: string[]): string[] =>
  paths.flatMap((path) => [`church/${path}`, `admin/${path}`]);

/** The GET calls that each scope opens. A new call is shut to keys until it is named here. */
export const SCOPE_PATHS: Record<KeyScope, string[]> = {
  transactions: onBothSides(
    'transactions',
    'transactions/export/all',
    'transactions/:id',
    'transactions/report',
    'transactions/report/download',
    'settlements/:id/transactions',
    'disputes',
  ),
  // It puts names into the rows of the other scopes.
  givers: [],
  settlements: onBothSides(
    'settlements',
    'settlements/export/all',
    'settlements/:id',
    'settlements/summary',
  ),
  recurring: onBothSides('recurring-offerings', 'recurring-offerings/export/all'),
  churches: ['church/profile/:id', 'admin/churches', 'admin/churches/export/all'],
};

export interface KeyTerms {
  scopes: KeyScope[];
  churchId: string | null;
}

export function scopeOfCall(method: string, path: string): KeyScope | undefined {
  return method === 'GET'
    ? KEY_SCOPES.find((scope) => SCOPE_PATHS[scope].includes(path))
    : undefined;
}

/** The calls under `admin/` span all churches, so a key for one church has none of them. */
export function keyOpens({ scopes, churchId }: KeyTerms, method: string, path: string): boolean {
  const scope = scopeOfCall(method, path);
  return (
    scope !== undefined &&
    scopes.includes(scope) &&
    (churchId === null || path.startsWith('church/'))
  );
}

/** What a key may read: its scopes, as far as its maker holds them now, less all that they are denied. */
export function rulesForKey({ scopes, churchId }: KeyTerms, makerRules: Rule[]): Rule[] {
  const maker = abilityFrom(makerRules);
  const held = scopes.map((scope) => SCOPE_GRANTS[scope]).filter((grant) => maker.can(grant));
  return [
    ...held.map(splitGrant).map(([subject, action]) => ({
      subject,
      action: [action],
      ...(churchId !== null && { conditions: { church_line: churchId } }),
    })),
    ...makerRules.filter((rule) => rule.inverted),
  ];
}
