import { countDistinct } from 'drizzle-orm';
import { CHURCH_ROLES } from '#common/churches/churches.ts';
import { grantsOfRule } from '#common/identity/access/codes.ts';
import { grantsOfFlags } from '#common/identity/access/compare-rights.ts';
import { RESOURCES } from '#common/identity/access/permissions.ts';
import type {
  DescribedResource,
  PermissionSchema,
  Policy,
  ResourceAction,
  Role,
} from '#common/identity/api/permissions.ts';
import { LANGUAGES, type Names } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import {
  EVERYTHING,
  FULL_ADMIN,
  SHIPPED_GRANTS,
  SHIPPED_POLICIES,
  SHIPPED_ROLES,
} from './seed-roles.ts';
import {
  accountRoles,
  policies,
  policyGrants,
  resourceActions,
  resources,
  roleGrants,
  rolePolicies,
  roles,
  specialRules,
} from './tables/permissions.ts';

/** What an admin typed, which serves every language, or else the shipped words in each. */
function namesOf(typed: string | null, shipped: string): Names {
  if (typed !== null) return { en: typed };
  return Object.fromEntries(
    LANGUAGES.map((language) => [language, translatorFor(language)(shipped as WordingKey)]),
  ) as Names;
}

type RoleRow = typeof roles.$inferSelect;

export function roleNames({ key, kind, name }: RoleRow): Names {
  return namesOf(name, kind === 'church' ? `church.role.${key}` : `access.role.${key}`);
}

function roleDescriptions({ key, kind, description }: RoleRow): Names {
  return namesOf(
    description,
    kind === 'church' ? `church.role_text.${key}` : `access.role_text.${key}`,
  );
}

/** What ships comes first, in the order that it ships in, and the rest by name. */
function inOrder<Row extends { _id: string; name: string }>(rows: Row[], shipped: string[]): Row[] {
  const place = ({ _id }: Row): number =>
    shipped.includes(_id) ? shipped.indexOf(_id) : shipped.length;
  return rows.sort((a, b) => place(a) - place(b) || a.name.localeCompare(b.name));
}

async function readPolicies(db: Db): Promise<Policy[]> {
  const granted = await db.select().from(policyGrants).orderBy(policyGrants.grant);
  const joined = await db.select().from(rolePolicies).orderBy(rolePolicies.roleKey);
  const described = (await db.select().from(policies)).map(({ key, name, description }) => {
    const grants = granted.filter((each) => each.policyKey === key).map((each) => each.grant);
    const names = namesOf(name, `access.policy.${key}`);
    return {
      _id: key,
      key,
      name: names.en,
      names,
      descriptions: { en: description ?? '' },
      shipped: Object.hasOwn(SHIPPED_POLICIES, key),
      locked: key === EVERYTHING,
      grants,
      roles: joined.filter((each) => each.policyKey === key).map((each) => each.roleKey),
      version: versionOf({ name, description, grants }),
    };
  });
  return inOrder(described, Object.keys(SHIPPED_POLICIES));
}

async function readRoles(db: Db, allPolicies: Policy[]): Promise<Role[]> {
  const granted = await db.select().from(roleGrants).orderBy(roleGrants.grant);
  const holders = await db
    .select({ key: accountRoles.roleKey, total: countDistinct(accountRoles.accountId) })
    .from(accountRoles)
    .groupBy(accountRoles.roleKey);
  const described = (await db.select().from(roles)).map((role) => {
    const { key, kind, flags, name, description } = role;
    const grants = granted.filter((each) => each.roleKey === key).map((each) => each.grant);
    const own = allPolicies.filter((policy) => policy.roles.includes(key));
    const policyKeys = own.map((policy) => policy.key);
    const atChurch = kind === 'church' ? ['Church:CanView', ...grantsOfFlags(flags)] : [];
    const names = roleNames(role);
    return {
      _id: key,
      key,
      kind,
      flags,
      name: names.en,
      names,
      descriptions: roleDescriptions(role),
      shipped: kind === 'church' || Object.hasOwn(SHIPPED_ROLES, key),
      locked: kind === 'church' || key === FULL_ADMIN,
      policies: policyKeys,
      grants,
      all_grants: [...new Set([...grants, ...own.flatMap((policy) => policy.grants), ...atChurch])],
      holder_count: holders.find((each) => each.key === key)?.total ?? 0,
      version: versionOf({ name, description, grants, policies: policyKeys.toSorted() }),
    };
  });
  return inOrder(described, [...Object.keys(SHIPPED_ROLES), ...CHURCH_ROLES]);
}

async function readResources(db: Db, granters: (Policy | Role)[]): Promise<DescribedResource[]> {
  const ruled = (await db.select().from(specialRules)).flatMap(grantsOfRule);
  const actions = (await db.select().from(resourceActions)).map(
    ({ grant, resource, action, label }) => ({
      _id: grant,
      name: grant,
      resource,
      action,
      names: namesOf(label, `access.action.${action}`),
      shipped: SHIPPED_GRANTS.some((each) => each === grant),
      used_by: granters
        .filter((each) => !each.locked && each.grants.includes(grant))
        .map((each) => each.names),
      rule_count: ruled.filter((each) => each === grant).length,
      version: versionOf({ label }),
    }),
  );
  inOrder(actions, SHIPPED_GRANTS);
  const described = (await db.select().from(resources)).map(({ name, label }) => {
    const grants = actions.filter((each) => each.resource === name);
    return {
      _id: name,
      name,
      names: namesOf(label, `access.resource.${name}`),
      shipped: Object.hasOwn(RESOURCES, name),
      actions: grants.map((each) => each.action),
      grants,
      version: versionOf({ label }),
    };
  });
  return inOrder(described, Object.keys(RESOURCES));
}

/** All resources, policies and roles. There are dozens, so they are read whole. */
export async function readSchema(db: Db): Promise<PermissionSchema> {
  const allPolicies = await readPolicies(db);
  const allRoles = await readRoles(db, allPolicies);
  return {
    resources: await readResources(db, [...allPolicies, ...allRoles]),
    policies: allPolicies,
    roles: allRoles,
  };
}

export function actionsOf(schema: PermissionSchema): ResourceAction[] {
  return schema.resources.flatMap((resource) => resource.grants);
}

export function byId<Row extends { _id: string }>(rows: Row[], id: string, field = 'id'): Row {
  const found = rows.find((row) => row._id === id);
  if (!found) throw new ApiError('not_found', { field });
  return found;
}
