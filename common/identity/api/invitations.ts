import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { done, names } from '#common/platform/api/fields.ts';
import { password } from './auth.ts';

export const invitationState = z
  .enum(['sending', 'sent', 'unconfirmed', 'undelivered', 'expired', 'declined'])
  .describe('How their invitation stands. `unconfirmed`: the provider never said if it went');
export type InvitationState = z.output<typeof invitationState>;

const byLink = { tag: 'Sign-in', method: 'POST', access: { token: ['invitation'] } } as const;

export const checkInvitation = defineCall({
  ...byLink,
  path: 'auth/invitation/check',
  summary: "What an invitation's link offers. Looking changes nothing",
  response: z.object({
    name: z.string(),
    sent_to: z.string(),
    church_name: z.string().nullable().describe("Null for an admin's invitation"),
    roles: z.array(names),
    has_account: z.boolean().describe('The address or number has an account, which gains the role'),
  }),
  errors: ['contact_taken'],
});

export const acceptInvitationByLink = defineCall({
  ...byLink,
  path: 'auth/invitation/accept',
  summary: 'Accept an invitation, which begins its role',
  body: z.object({ password: password.optional().describe('Only for someone with no account') }),
  response: done,
  errors: ['weak_password', 'contact_taken'],
});

export const declineInvitation = defineCall({
  ...byLink,
  path: 'auth/invitation/decline',
  summary: 'Decline an invitation. Its links stop working',
  response: done,
});
