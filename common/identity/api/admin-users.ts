import { z } from 'zod';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  day,
  done,
  exportFields,
  file,
  id,
  language,
  line,
  names,
  pageOf,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { contactChange } from './contact-changes.ts';
import { invitationState } from './invitations.ts';
import { group, mfaMethod, namedChurch, user } from './user.ts';

export const roleKey = line(60);
export const heldRole = z.object({ key: z.string(), names, church: namedChurch.nullable() });

const account = user
  .pick({
    _id: true,
    user_type: true,
    status: true,
    name: true,
    email: true,
    phone: true,
    language: true,
    avatar_url: true,
    church: true,
    meta: true,
  })
  .extend({
    invited: z.boolean().describe('They have not chosen a password yet'),
    invitation: invitationState.nullable(),
    mfa_method: mfaMethod.nullable(),
    roles: z.array(heldRole),
    created_at: z.iso.datetime(),
    version,
  });
export type ListedAccount = z.output<typeof account>;

const accountDetail = account.extend({
  groups: z.array(group).describe('Empty for a caller who may not see groups'),
  last_seen_at: z.iso.datetime().nullable().describe('On a device that is still signed in'),
  contact_change: contactChange
    .extend({ can_confirm: z.boolean().describe('The caller counts as a second admin') })
    .nullable(),
  within_rights: z
    .boolean()
    .describe("It is not the caller's own, and has no right that they lack"),
});
export type AccountDetail = z.output<typeof accountDetail>;

export const accountFilters = z.object({
  q: text(100).optional().describe('Words of a name, or part of an email address or phone number'),
  user_type: user.shape.user_type.optional(),
  status: user.shape.status.optional().describe('Closed accounts are listed only if asked for'),
  role: roleKey.optional(),
  group_id: id.optional(),
  church_id: id.optional().describe('Members and staff of this church, and of those under it'),
  sort: z.enum(['name', '-name', 'date', '-date']).default('-date'),
});
export type AccountFilters = z.output<typeof accountFilters>;

const params = z.object({ id });
const CHANGE_ERRORS = ['not_found', 'beyond_own_rights'] as const;
const EDIT_ERRORS = [
  ...CHANGE_ERRORS,
  'stale_edit',
  'could_take_over',
  'invalid_email',
  'contact_taken',
  'contact_required',
  'mfa_needs_contact',
] as const;

const users = { tag: 'Users', method: 'GET', access: { grant: 'User:CanView' } } as const;
const onUser = {
  tag: 'Users',
  method: 'POST',
  access: { grant: 'User:CanUpdate' },
  params,
  response: done,
} as const;

export const listUsers = defineCall({
  ...users,
  path: 'admin/users',
  access: { grant: 'User:CanView', narrowed: true },
  summary: 'Every account. Admins are among them for a caller who may see admins',
  query: cursorQuery.extend(accountFilters.shape),
  response: pageOf(account),
});

export const exportUsers = defineCall({
  ...users,
  path: 'admin/users/export/all',
  access: listUsers.access,
  summary: 'The accounts as CSV or Excel',
  query: accountFilters.extend(exportFields),
  response: file,
});

export const getUser = defineCall({
  ...users,
  path: 'admin/users/:id',
  summary: 'One account',
  params,
  response: accountDetail,
  errors: ['not_found'],
});

export const getUserGiving = defineCall({
  ...users,
  path: 'admin/users/:id/giving',
  summary:
    "A user's totals from the ledger, and their latest gifts. Anonymous gifts are in neither",
  description: 'It also takes `Gift:CanView` and `Giver:CanView`.',
  params,
  response: z.object({
    years: z.array(
      z.object({
        year: z.int(),
        currency,
        given_minor: z.int().describe('After refunds'),
        gift_count: z.int(),
      }),
    ),
    recent: z.array(
      z.object({
        _id: id,
        reference: z.string(),
        gift_day: day,
        church_name: z.string(),
        offering_types: z.array(names),
        given_minor: z.int(),
        refunded_minor: z.int(),
        currency,
      }),
    ),
  }),
  errors: ['not_found', 'forbidden'],
});

const accountChanges = z.object({
  name: line(MAX_NAME_LENGTH).optional(),
  email: text(MAX_EMAIL_LENGTH).optional().describe('Empty to remove it'),
  phone: text(40).optional().describe('Empty to remove it'),
  language: language.optional(),
  church_id: z
    .union([id, z.literal('')])
    .optional()
    .describe('Empty for none'),
  version,
});
export type AccountChanges = z.output<typeof accountChanges> & { roles?: string[] };

export const editUser = defineCall({
  ...onUser,
  method: 'PUT',
  path: 'admin/users/:id/update',
  summary: "Change a user's details or photo",
  description:
    'A new email or phone waits three days, or for a second admin, and its owner is told and can stop it. It then signs them out and removes their saved cards.',
  files: { field: 'avatar', most: 1 },
  body: accountChanges,
  response: accountDetail,
  errors: [...EDIT_ERRORS, 'invalid_phone', 'church_not_found'],
});

export const removeAvatar = defineCall({
  ...onUser,
  method: 'DELETE',
  path: 'admin/users/:id/avatar',
  summary: "Remove a user's photo",
  errors: CHANGE_ERRORS,
});

export const resendConfirmation = defineCall({
  ...onUser,
  path: 'admin/users/:id/account/confirmation/resend',
  summary: 'Send their invitation again, or a confirmation in place of the earlier one',
  errors: [
    ...CHANGE_ERRORS,
    'already_confirmed',
    'not_active',
    'code_needs_sign_in',
    'channel_unavailable',
    'too_many_tries',
  ],
});

export const resetMfa = defineCall({
  ...onUser,
  path: 'admin/users/:id/account/mfa/reset',
  summary: 'Turn off their two-step sign-in. They are signed out, and told',
  errors: [...CHANGE_ERRORS, 'could_take_over', 'mfa_not_on'],
});

const admins = { tag: 'Admins', access: { grant: 'Admin:CanView' } } as const;

export const listAdmins = defineCall({
  ...listUsers,
  ...admins,
  path: 'admin/admins',
  access: { grant: 'Admin:CanView', narrowed: true },
  summary: 'The admins',
});
export const getAdmin = defineCall({
  ...getUser,
  ...admins,
  path: 'admin/admins/:id',
  summary: 'One admin',
});

export const listAdminRoles = defineCall({
  ...admins,
  method: 'GET',
  path: 'admin/admins/roles',
  summary: 'The roles that an admin can hold',
  response: z.object({
    data: z.array(
      z.object({
        key: z.string(),
        names,
        descriptions: names,
        assignable: z.boolean().describe('The caller holds all that it grants'),
      }),
    ),
  }),
});

export const editAdmin = defineCall({
  tag: 'Admins',
  method: 'PUT',
  path: 'admin/admins/:id',
  access: { grant: 'Admin:CanUpdate' },
  summary: "Change an admin's details or roles. Their special rules stay",
  params,
  body: accountChanges
    .omit({ church_id: true })
    .extend({ roles: z.array(roleKey).max(20).optional() }),
  response: accountDetail,
  errors: [...EDIT_ERRORS, 'invalid_phone', 'last_full_admin'],
});
