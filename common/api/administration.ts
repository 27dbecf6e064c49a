import { z } from 'zod';
import { CHURCH_FLAGS } from '../access/permissions.ts';
import { CHURCH_LEVELS } from '../church-levels.ts';
import { MAX_EMAIL_LENGTH } from '../email.ts';
import { MAX_NAME_LENGTH } from '../gifts.ts';
import { resetPassword } from './auth.ts';
import { defineCall } from './call.ts';
import { done, id, language, line, text } from './fields.ts';
import { specialRule, user } from './user.ts';

const tag = 'Administration';
const roleKey = line(60);

export const inviteAdmin = defineCall({
  tag,
  method: 'POST',
  path: 'admin/admins',
  access: { grant: 'Admin:CanCreate' },
  summary: 'Invite an admin by mail, with roles that the caller could use themselves',
  body: z.object({
    name: line(MAX_NAME_LENGTH),
    email: text(MAX_EMAIL_LENGTH),
    language: language.optional(),
    roles: z.array(roleKey).max(20).default([]),
  }),
  response: user,
  errors: ['invalid_email', 'contact_taken', 'channel_unavailable', 'beyond_own_rights'],
});

export const acceptInvitation = defineCall({
  ...resetPassword,
  tag,
  path: 'admin/auth/onboard',
  access: { token: ['password_reset'] },
  summary: "Accept an invitation, with its link's token, by choosing a password",
});

const onUser = {
  tag,
  method: 'POST',
  access: { grant: 'User:CanUpdate' },
  params: z.object({ id }),
  response: done,
  errors: ['not_found', 'beyond_own_rights'],
} as const;

export const deactivateUser = defineCall({
  ...onUser,
  path: 'admin/users/:id/deactivate',
  summary: 'Shut an account out, from its next request',
});
export const approveUser = defineCall({
  ...onUser,
  path: 'admin/users/:id/approve',
  summary: 'Let a deactivated account back in',
});
export const expirePassword = defineCall({
  ...onUser,
  path: 'admin/users/:id/password/expire',
  summary: 'Make a user choose a new password before anything else',
});

export const setUserAccess = defineCall({
  ...onUser,
  method: 'PUT',
  path: 'admin/permissions/users/:id',
  errors: [...onUser.errors, 'church_not_found'],
  access: { grant: 'Permission:CanUpdate' },
  summary: "Replace a user's roles and special rules. A denial wins over every grant",
  body: z.object({
    roles: z
      .array(z.object({ key: roleKey, church_id: id.optional().describe('For a church role') }))
      .max(50),
    special_allow: z.array(specialRule).max(100).default([]),
    special_deny: z.array(specialRule).max(100).default([]),
  }),
  response: user,
});

export const getPermissionSchema = defineCall({
  tag,
  method: 'GET',
  path: 'admin/permissions/schema',
  access: { grant: 'Permission:CanView' },
  summary: 'Resources with their actions, policies with their grants, and roles',
  response: z.object({
    resources: z.array(z.object({ name: z.string(), actions: z.array(z.string()) })),
    policies: z.array(z.object({ key: z.string(), grants: z.array(z.string()) })),
    roles: z.array(
      z.object({
        key: z.string(),
        kind: z.enum(['admin', 'church']),
        policies: z.array(z.string()),
        flags: z.array(z.enum(CHURCH_FLAGS)),
      }),
    ),
  }),
});

export const getChurchProfile = defineCall({
  tag: 'Churches',
  method: 'GET',
  path: 'church/profile/:id',
  access: { grant: 'Church:CanView', narrowed: true },
  summary: "One's own church, or one under it, with what is not public",
  params: z.object({ id }),
  response: z.object({
    _id: id,
    name: z.string(),
    code: z.string(),
    level: z.enum(CHURCH_LEVELS),
    status: z.string(),
    currency: z.string(),
    time_zone: z.string(),
    members_with_accounts: z.int(),
  }),
  errors: ['church_not_found'],
});
