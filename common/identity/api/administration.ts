import { z } from 'zod';
import { CHURCH_LEVELS } from '#common/churches/church-levels.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { done, id, language, line, text, version } from '#common/platform/api/fields.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { roleKey } from './admin-users.ts';
import { resetPassword } from './auth.ts';
import { specialRule, user } from './user.ts';

const tag = 'Admins';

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
  access: { token: ['password_reset', 'invitation'] },
  summary: "Accept an invitation, with its link's token, by choosing a password",
});

const onUser = {
  tag: 'Users',
  method: 'POST',
  access: { grant: 'User:CanUpdate' },
  params: z.object({ id }),
  response: done,
  errors: ['not_found', 'beyond_own_rights', 'last_full_admin'],
} as const;

export const deactivateUser = defineCall({
  ...onUser,
  path: 'admin/users/:id/deactivate',
  summary: 'Shut an account out, from its next request',
});
export const approveUser = defineCall({
  ...onUser,
  path: 'admin/users/:id/approve',
  summary: 'Let a deactivated account back in, or a registered one in without its code',
  errors: ['not_found', 'beyond_own_rights', 'invitation_open'],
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
  errors: [...onUser.errors, 'church_not_found', 'unknown_grant', 'stale_edit'],
  tag: 'Permissions',
  access: { grant: 'Permission:CanUpdate' },
  summary: "Replace a user's roles and special rules. A denial wins over every grant",
  body: z.object({
    roles: z
      .array(z.object({ key: roleKey, church_id: id.optional().describe('For a church role') }))
      .max(50),
    special_allow: z.array(specialRule).max(100).default([]),
    special_deny: z.array(specialRule).max(100).default([]),
    version,
  }),
  response: user,
});

export { getPermissionSchema } from './permissions.ts';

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
