import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { done, id } from '#common/platform/api/fields.ts';
import { GATES } from '../access/gates.ts';

const newContact = z.string().nullish().describe('Left out if it stays, and null if it is removed');

export const contactChange = z.object({
  email: newContact,
  phone: newContact,
  due_at: z.iso
    .datetime()
    .describe('When it takes effect, unless a second admin confirms it first'),
});
export type ShownContactChange = z.output<typeof contactChange>;

const own = {
  tag: 'Account',
  path: 'auth/contact-change',
  access: 'signed_in',
  passes: GATES,
} as const;

export const getOwnContactChange = defineCall({
  ...own,
  method: 'GET',
  summary: "The change that an admin has asked for to one's email or phone, if any",
  response: z.object({ contact_change: contactChange.nullable() }),
});

export const stopOwnContactChange = defineCall({
  ...own,
  method: 'DELETE',
  summary: "Stop an admin's change to one's email or phone",
  response: done,
});

const onUser = {
  tag: 'Users',
  access: { grant: 'User:CanUpdate' },
  params: z.object({ id }),
  response: done,
} as const;

export const confirmContactChange = defineCall({
  ...onUser,
  method: 'POST',
  path: 'admin/users/:id/contact-change/confirm',
  summary: "Agree to another admin's change of an email or phone, which then holds at once",
  body: z.object({ due_at: contactChange.shape.due_at.describe('Of the change that was shown') }),
  errors: [
    'not_found',
    'beyond_own_rights',
    'could_take_over',
    'second_admin_needed',
    'stale_edit',
    'contact_taken',
    'mfa_needs_contact',
  ],
});

export const withdrawContactChange = defineCall({
  ...onUser,
  method: 'DELETE',
  path: 'admin/users/:id/contact-change',
  summary: 'Withdraw a change of an email or phone that is still waiting',
  errors: ['not_found', 'beyond_own_rights'],
});
