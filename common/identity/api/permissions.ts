import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import {
  done,
  line,
  listQuery,
  names,
  pageOf,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { ACTION_CODE, RESOURCE_CODE } from '../access/codes.ts';
import { CHURCH_FLAGS } from '../access/permissions.ts';

const MAX_GRANTS = 500;

const common = {
  _id: z.string(),
  names,
  shipped: z.boolean().describe('It came with the product, and cannot be removed'),
  version,
};

const action = z.object({
  ...common,
  name: z.string().describe('The grant, `Resource:Action`, as in `_id`'),
  resource: z.string(),
  action: z.string(),
  used_by: z.array(names).describe('The policies and roles that grant it'),
  rule_count: z.int().describe('How many special rules name it'),
});
export type ResourceAction = z.output<typeof action>;

const resource = z.object({
  ...common,
  name: z.string().describe('Its code, as in `_id`'),
  actions: z.array(z.string()),
  grants: z.array(action),
});
export type DescribedResource = z.output<typeof resource>;

const grantSet = {
  ...common,
  key: z.string(),
  name: z.string().describe('In English'),
  descriptions: names,
  locked: z.boolean().describe('The product depends on it, so it cannot be changed'),
  grants: z.array(z.string()),
};

const policy = z.object({ ...grantSet, roles: z.array(z.string()) });
export type Policy = z.output<typeof policy>;

const role = z.object({
  ...grantSet,
  kind: z.enum(['admin', 'church']),
  policies: z.array(z.string()),
  flags: z.array(z.enum(CHURCH_FLAGS)),
  all_grants: z.array(z.string()).describe('Its own, and those of its policies or flags'),
  holder_count: z.int(),
});
export type Role = z.output<typeof role>;

const schema = z.object({
  resources: z.array(resource),
  policies: z.array(policy),
  roles: z.array(role),
});
export type PermissionSchema = z.output<typeof schema>;

const tag = 'Permissions';
const reading = { tag, method: 'GET', access: { grant: 'Permission:CanView' } } as const;
const changing = { tag, access: { grant: 'Permission:CanUpdate' } } as const;
const params = z.object({ id: line(100) });
const label = line(60);

export const getPermissionSchema = defineCall({
  ...reading,
  path: 'admin/permissions/schema',
  summary: 'Resources with their actions, policies with their grants, and roles',
  response: schema,
});

const list = { ...reading, query: listQuery } as const;
const get = { ...reading, params, errors: ['not_found'] } as const;
const add = {
  ...changing,
  method: 'POST',
  errors: ['name_in_use', 'beyond_own_rights', 'unknown_grant', 'not_found'],
} as const;
const edit = {
  ...changing,
  method: 'PUT',
  params,
  errors: [...add.errors, 'built_in', 'stale_edit'],
} as const;
const remove = {
  ...changing,
  method: 'DELETE',
  params,
  response: done,
  errors: ['not_found', 'built_in', 'in_use', 'beyond_own_rights'],
} as const;

const policyFields = z.object({
  name: label,
  description: text(200).optional(),
  grants: z.array(line(100)).max(MAX_GRANTS).optional(),
});
const roleFields = policyFields.extend({ policies: z.array(line(100)).max(100).optional() });
const roleChanges = roleFields.partial().extend({ version });
/** A new role or policy has no version. */
export type GrantSetChanges = Partial<z.output<typeof roleChanges>>;

const POLICIES = 'admin/permissions/policy';
export const listPolicies = defineCall({
  ...list,
  path: POLICIES,
  summary: 'The policies',
  response: pageOf(policy),
});
export const getPolicy = defineCall({
  ...get,
  path: `${POLICIES}/:id`,
  summary: 'One policy',
  response: policy,
});
export const addPolicy = defineCall({
  ...add,
  path: POLICIES,
  summary: 'Add a policy, of grants that the caller holds',
  body: policyFields,
  response: policy,
});
export const editPolicy = defineCall({
  ...edit,
  path: `${POLICIES}/:id`,
  summary: 'Change a policy, for every role that has it',
  body: roleChanges.omit({ policies: true }),
  response: policy,
});
export const removePolicy = defineCall({
  ...remove,
  path: `${POLICIES}/:id`,
  summary: 'Remove a policy that no role has',
});

const ROLES = 'admin/permissions/user-role';
export const listRoles = defineCall({
  ...list,
  path: ROLES,
  summary: "The admins' and the churches' roles",
  response: pageOf(role),
});
export const getRole = defineCall({
  ...get,
  path: `${ROLES}/:id`,
  summary: 'One role',
  response: role,
});
export const addRole = defineCall({
  ...add,
  path: ROLES,
  summary: 'Add a role for admins, of policies and grants that the caller holds',
  body: roleFields,
  response: role,
});
export const editRole = defineCall({
  ...edit,
  path: `${ROLES}/:id`,
  summary: 'Change a role, for all who hold it',
  body: roleChanges,
  response: role,
});
export const removeRole = defineCall({
  ...remove,
  path: `${ROLES}/:id`,
  summary: 'Remove a role that nobody holds',
});

const relabel = z.object({ label, version });

const RESOURCES = 'admin/permissions/resources';
export const listResources = defineCall({
  ...list,
  path: RESOURCES,
  summary: 'The resources',
  response: pageOf(resource),
});
export const getResource = defineCall({
  ...get,
  path: `${RESOURCES}/:id`,
  summary: 'One resource',
  response: resource,
});
export const addResource = defineCall({
  ...add,
  path: RESOURCES,
  summary: 'Add a resource, for a tool of your own that reads grants from the token check',
  body: z.object({
    name: z.string().regex(RESOURCE_CODE, 'Must be letters, and start with a capital'),
    label: label.optional(),
  }),
  response: resource,
});
export const editResource = defineCall({
  ...edit,
  path: `${RESOURCES}/:id`,
  summary: 'Rename a resource. Its code stays',
  body: relabel,
  response: resource,
});
export const removeResource = defineCall({
  ...remove,
  path: `${RESOURCES}/:id`,
  summary: 'Remove a resource with its actions, if none is in use',
});

const ACTIONS = 'admin/permissions/resource-action';
export const listActions = defineCall({
  ...list,
  path: ACTIONS,
  summary: "Every resource's actions",
  response: pageOf(action),
});
export const getAction = defineCall({
  ...get,
  path: `${ACTIONS}/:id`,
  summary: 'One action',
  response: action,
});
export const addAction = defineCall({
  ...add,
  path: ACTIONS,
  summary: 'Add an action to a resource. Full admins gain it',
  body: z.object({
    resource: line(100),
    action: z.string().regex(ACTION_CODE, 'Must look like CanExport'),
    label: label.optional(),
  }),
  response: action,
});
export const editAction = defineCall({
  ...edit,
  path: `${ACTIONS}/:id`,
  summary: 'Rename an action. Its code stays',
  body: relabel,
  response: action,
});
export const removeAction = defineCall({
  ...remove,
  path: `${ACTIONS}/:id`,
  summary: 'Remove an action that is not in use',
});
