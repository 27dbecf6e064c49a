import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { cursorQuery, flag, id, names, pageOf, version } from '#common/platform/api/fields.ts';
import { accountFilters, heldRole } from './admin-users.ts';
import { setUserAccess } from './administration.ts';
import { namedChurch, specialRule, user } from './user.ts';

const effect = z.enum(['allow', 'deny']);

const holder = user
  .pick({ _id: true, name: true, user_type: true, status: true })
  .extend({ roles: z.array(heldRole) });

const namedRule = specialRule.extend({
  effect,
  target_name: z
    .string()
    .nullable()
    .describe('Of the one thing that it names, where that is known'),
});
export type NamedRule = z.output<typeof namedRule>;

const explainedGrant = z.object({
  grant: z.string(),
  holds: z.enum(['everywhere', 'partly', 'nowhere']),
  roles: z.array(
    z.object({ role: names, policy: names.nullable(), church: namedChurch.nullable() }),
  ),
  rules: z.array(namedRule),
});
export type ExplainedGrant = z.output<typeof explainedGrant>;

const userAccess = holder.extend({
  rules: z.array(namedRule),
  grants: z
    .array(explainedGrant)
    .describe('Each that a role or a special rule speaks of, with those that do'),
  within_rights: z.boolean(),
  version,
});
export type UserAccess = z.output<typeof userAccess>;

const reading = {
  tag: 'Permissions',
  method: 'GET',
  access: { grant: 'Permission:CanView' },
} as const;

export const listAccess = defineCall({
  ...reading,
  path: 'admin/permissions',
  summary: 'Those who hold a role or a special rule. A search finds any account',
  query: cursorQuery.extend({
    ...accountFilters.shape,
    special: flag.optional().describe('Only those with a special rule'),
  }),
  response: pageOf(holder.extend({ allow_count: z.int(), deny_count: z.int() })),
});

export const getAccess = defineCall({
  ...reading,
  path: 'admin/permissions/:id',
  summary: 'What one account can do, and why',
  params: z.object({ id }),
  response: userAccess,
  errors: ['not_found'],
});

const changing = {
  tag: 'Permissions',
  path: 'admin/permissions',
  access: setUserAccess.access,
  errors: setUserAccess.errors,
  response: userAccess,
} as const;

export const addSpecialRule = defineCall({
  ...changing,
  method: 'POST',
  summary: 'Add a special allow or deny to an account',
  body: specialRule.extend({ user_id: id, effect }),
});

export const replaceAccess = defineCall({
  ...changing,
  method: 'PUT',
  summary: "Replace an account's roles and special rules",
  body: setUserAccess.body.extend({ user_id: id }),
});
