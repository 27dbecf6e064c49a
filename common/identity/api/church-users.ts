import { z } from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { CHURCH_ROLES } from '#common/churches/churches.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  done,
  exportFields,
  file,
  id,
  language,
  line,
  pageOf,
  text,
} from '#common/platform/api/fields.ts';
import { contact } from './auth.ts';
import { invitationState } from './invitations.ts';

const role = z.enum(CHURCH_ROLES);

const churchUser = z.object({
  _id: id,
  name: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  role,
  status: z.enum(['invited', 'active', 'deactivated']),
  invitation: invitationState.nullable(),
  mfa: z.boolean(),
  is_self: z.boolean(),
});
export type ChurchUser = z.output<typeof churchUser>;

const userFilters = atChurch.extend({
  q: text(100).optional().describe('Words of a name or an address, or part of a number'),
  role: role.optional(),
  sort: z.enum(['name', '-name']).default('name'),
});
export type ChurchUserFilters = z.output<typeof userFilters>;

const tag = 'Church users';
const reading = {
  tag,
  method: 'GET',
  access: { grant: 'ChurchUser:CanView', narrowed: true },
} as const;
const changing = { tag, access: { grant: 'ChurchUser:CanUpdate', narrowed: true } } as const;
const one = { path: 'church/users/:id', params: z.object({ id }) } as const;
const CHANGE_ERRORS = [
  'church_not_found',
  'not_found',
  'beyond_own_rights',
  'last_administrator',
] as const;

export const listChurchUsers = defineCall({
  ...reading,
  path: 'church/users',
  summary: 'Those who hold a role at one church, or are invited to one',
  query: cursorQuery.extend(userFilters.shape),
  response: pageOf(churchUser),
  errors: ['church_not_found'],
});

export const exportChurchUsers = defineCall({
  ...reading,
  path: 'church/users/export/all',
  summary: "A church's users as CSV or Excel",
  query: userFilters.extend(exportFields),
  response: file,
  errors: ['church_not_found'],
});

export const getChurchUser = defineCall({
  ...reading,
  ...one,
  summary: "One of a church's users",
  query: atChurch,
  response: churchUser,
  errors: ['church_not_found', 'not_found'],
});

export const inviteChurchUser = defineCall({
  ...changing,
  method: 'POST',
  path: 'church/users',
  summary: 'Invite someone by mail, else by SMS. The role begins when they accept',
  description:
    'Inviting again sends another link, and each works. It opens `/auth/invitation?token=`.',
  body: atChurch.extend({
    name: line(MAX_NAME_LENGTH),
    ...contact,
    role,
    language: language.optional(),
  }),
  response: churchUser,
  errors: [
    ...CHANGE_ERRORS,
    'church_not_approved',
    'contact_required',
    'invalid_email',
    'invalid_phone',
    'channel_unavailable',
    'contact_taken',
    'contacts_differ',
    'already_church_user',
    'too_many_tries',
  ],
});

export const editChurchUser = defineCall({
  ...changing,
  ...one,
  method: 'PUT',
  summary: "Change a user's role, or the name of one who is only invited",
  body: atChurch.extend({ role: role.optional(), name: line(MAX_NAME_LENGTH).optional() }),
  response: churchUser,
  errors: CHANGE_ERRORS,
});

export const removeChurchUser = defineCall({
  ...changing,
  ...one,
  method: 'DELETE',
  summary: 'Take away their role at this church. Their account stays',
  description:
    'A church keeps an active administrator. For the level above, an invited one is enough: it invites the successor, and then removes the one who left. `church_id` may be in the query or the body.',
  query: atChurch,
  body: atChurch.nullish(),
  response: done,
  errors: CHANGE_ERRORS,
});
