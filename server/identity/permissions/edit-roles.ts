import { eq } from 'drizzle-orm';
import { holdsEveryGrant } from '#common/identity/access/compare-rights.ts';
import { grantsNeededBy } from '#common/identity/access/needed-grants.ts';
import type { GrantSetChanges, Policy, Role } from '#common/identity/api/permissions.ts';
import { foldName } from '#common/platform/fold-name.ts';
import type { Names } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Actor } from '../core/change-rights.ts';
import { actionsOf, byId, readSchema } from '../core/read-schema.ts';
import { FULL_ADMIN } from '../core/seed-roles.ts';
import {
  policies,
  policyGrants,
  roleGrants,
  rolePolicies,
  roles,
} from '../core/tables/permissions.ts';
import {
  announceToHolders,
  refuseInUse,
  assertSchemaVersion,
  refuseTakenName,
  type SchemaChange,
} from './change-schema.ts';

const unique = (list: string[]): string[] => [...new Set(list)].sort();

/** A key that reads like the name. Its prefix keeps it clear of any that a later version ships. */
function newKey(name: string, taken: { key: string }[]): string {
  const stem = `own_${foldName(name)
    .replace(/[^a-z\d]+/gu, '_')
    .slice(0, 40)}`;
  let key = stem;
  for (let number = 2; taken.some((each) => each.key === key); number += 1)
    key = `${stem}_${number}`;
  return key;
}

/**
 * Refuses to touch a grant that the actor lacks, or a role that they hold: a right lent to them by a
 * special rule must not be made to outlast it. A full admin has nothing to gain.
 */
function refuseEscalation(
  { rules, roleKeys }: Actor,
  grants: string[],
  affectedRoles: string[],
): void {
  const own = !roleKeys.includes(FULL_ADMIN) && affectedRoles.some((key) => roleKeys.includes(key));
  if (own || !holdsEveryGrant(rules, grants)) throw new ApiError('beyond_own_rights');
}

/** Checks what policies and roles have in common, and gives the grants to store. */
function validateGrantSet(
  { schema }: SchemaChange,
  siblings: (Policy | Role)[],
  before: Policy | Role | undefined,
  { name, grants, version }: GrantSetChanges,
): string[] {
  if (before?.locked) throw new ApiError('built_in');
  if (before) assertSchemaVersion(before, version);
  if (name !== undefined)
    refuseTakenName(
      siblings.filter((each) => each !== before),
      name,
      'name',
    );
  const known = new Set(actionsOf(schema).map(({ _id }) => _id));
  const unknown = grants?.findIndex((grant) => !known.has(grant)) ?? -1;
  if (unknown >= 0) throw new ApiError('unknown_grant', { field: `grants.${unknown}` });
  const chosen = grants ?? before?.grants ?? [];
  return unique([...chosen, ...grantsNeededBy(chosen)]);
}

/** Shipped words that come back unchanged stay shipped, and so stay translated. */
function changedLabels(
  before: Policy | Role | undefined,
  { name, description }: GrantSetChanges,
): { name?: string; description?: string } {
  if (!before) return { name, description: description ?? '' };
  const ifNew = (typed: string | undefined, held: Names): string | undefined =>
    Object.values(held).some((each) => each === typed) ? undefined : typed;
  return { name: ifNew(name, before.names), description: ifNew(description, before.descriptions) };
}

function audited(row: Policy | Role): {
  name: string;
  description: string;
  grants: string[];
  policies?: string[];
} {
  const { name, descriptions, grants } = row;
  return {
    name,
    description: descriptions.en,
    grants,
    policies: 'policies' in row ? row.policies : undefined,
  };
}

async function auditSaved(
  change: SchemaChange,
  subject: 'policy' | 'role',
  before: Policy | Role | undefined,
  key: string,
): Promise<string> {
  const now = await readSchema(change.tx.db);
  await change.audit({
    action: `${subject}.${before ? 'changed' : 'added'}`,
    subjectId: key,
    before: before && audited(before),
    after: audited(byId<Policy | Role>(subject === 'role' ? now.roles : now.policies, key)),
  });
  return key;
}

/** Adds a policy, or with an id changes one. */
export async function savePolicy(
  change: SchemaChange,
  form: GrantSetChanges,
  id?: string,
): Promise<string> {
  const { tx, actor, schema } = change;
  const before = id === undefined ? undefined : byId(schema.policies, id);
  const grants = validateGrantSet(change, schema.policies, before, form);
  refuseEscalation(actor, [...grants, ...(before?.grants ?? [])], before?.roles ?? []);

  const key = id ?? newKey(form.name ?? '', schema.policies);
  const row = { key, ...changedLabels(before, form) };
  await tx.db.insert(policies).values(row).onConflictDoUpdate({ target: policies.key, set: row });
  await tx.db.delete(policyGrants).where(eq(policyGrants.policyKey, key));
  if (grants.length > 0)
    await tx.db.insert(policyGrants).values(grants.map((grant) => ({ policyKey: key, grant })));
  await announceToHolders(tx, before?.roles ?? []);
  return auditSaved(change, 'policy', before, key);
}

/** Adds a role for admins, or with an id changes one. */
export async function saveRole(
  change: SchemaChange,
  form: GrantSetChanges,
  id?: string,
): Promise<string> {
  const { tx, actor, schema } = change;
  const before = id === undefined ? undefined : byId(schema.roles, id);
  const grants = validateGrantSet(change, schema.roles, before, form);
  const policyKeys = unique(form.policies ?? before?.policies ?? []);
  const inherited = policyKeys.flatMap((key) => byId(schema.policies, key, 'policies').grants);
  const key = id ?? newKey(form.name ?? '', schema.roles);
  refuseEscalation(actor, [...grants, ...inherited, ...(before?.all_grants ?? [])], [key]);

  const row = { key, kind: 'admin' as const, flags: [], ...changedLabels(before, form) };
  await tx.db.insert(roles).values(row).onConflictDoUpdate({ target: roles.key, set: row });
  await tx.db.delete(roleGrants).where(eq(roleGrants.roleKey, key));
  await tx.db.delete(rolePolicies).where(eq(rolePolicies.roleKey, key));
  if (grants.length > 0)
    await tx.db.insert(roleGrants).values(grants.map((grant) => ({ roleKey: key, grant })));
  if (policyKeys.length > 0)
    await tx.db
      .insert(rolePolicies)
      .values(policyKeys.map((policyKey) => ({ roleKey: key, policyKey })));
  await announceToHolders(tx, [key]);
  return auditSaved(change, 'role', before, key);
}

export async function removePolicy(
  { tx, actor, schema, audit }: SchemaChange,
  id: string,
): Promise<string> {
  const policy = byId(schema.policies, id);
  if (policy.shipped) throw new ApiError('built_in');
  refuseInUse(policy.roles.map((key) => `the role ${byId(schema.roles, key).name}`));
  refuseEscalation(actor, policy.grants, []);
  await tx.db.delete(policies).where(eq(policies.key, id));
  await audit({ action: 'policy.removed', subjectId: id, before: audited(policy) });
  return id;
}

export async function removeRole(
  { tx, actor, schema, audit }: SchemaChange,
  id: string,
): Promise<string> {
  const role = byId(schema.roles, id);
  if (role.shipped) throw new ApiError('built_in');
  refuseInUse(role.holder_count > 0 ? [`admins who hold it: ${role.holder_count}`] : []);
  refuseEscalation(actor, role.all_grants, []);
  await tx.db.delete(roles).where(eq(roles.key, id));
  await audit({ action: 'role.removed', subjectId: id, before: audited(role) });
  return id;
}
