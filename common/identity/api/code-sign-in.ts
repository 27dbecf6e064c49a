import { z } from 'zod';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { id, language, line, text } from '#common/platform/api/fields.ts';
import { GATES } from '../access/gates.ts';
import { code, deviceSecret, fact, login, password } from './auth.ts';
import { signedIn, tokenCheck } from './user.ts';

const post = { method: 'POST', tag: 'Sign-in' } as const;
const whileLocked = { ...post, access: 'signed_in', passes: GATES, openWhileLocked: true } as const;

export const requestSignInCode = defineCall({
  ...post,
  path: 'auth/code/request',
  access: 'anyone',
  summary: 'Send a sign-in code by SMS. It does the same whether or not the number has an account',
  body: z.object({ phone: text(40).min(1, 'Is needed'), language: language.optional() }),
  response: z.object({
    token: z.string().describe('The bearer for `auth/code/confirm`'),
    sent_to: z.string().describe('Masked'),
  }),
  errors: [
    'invalid_phone',
    'country_not_served',
    'channel_unavailable',
    'code_sign_in_off',
    'too_many_tries',
  ],
});

const newMember = z.object({
  name: line(MAX_NAME_LENGTH).optional().describe('For a new account, as is `church_id`'),
  church_id: id.optional(),
  language: language.optional(),
  consent: z.boolean().optional().describe('The privacy notice was accepted'),
  device_secret: deviceSecret,
});
export type NewMember = z.output<typeof newMember>;

export const confirmSignInCode = defineCall({
  ...post,
  path: 'auth/code/confirm',
  access: { token: ['code_sign_in'] },
  summary: 'Sign in with the code. A number that has no account gets one',
  description:
    'It answers as `auth/login` does. On a new device, and for staff, the session is locked until `auth/unlock`. A new account that was given no name takes one by `auth/profile`.',
  body: newMember.extend({ code, keep_signed_in: z.boolean().default(true) }),
  response: login.response,
  errors: [
    'wrong_code',
    'code_spent',
    'too_many_tries',
    'code_sign_in_off',
    'account_deactivated',
    'sign_ups_closed',
    'church_not_found',
    'maintenance',
  ],
});

export const unlockSession = defineCall({
  ...whileLocked,
  path: 'auth/unlock',
  summary: 'Open a locked session with a second fact or the password. It is safe to repeat',
  body: z
    .object({ fact: fact.optional(), password: password.optional(), device_secret: deviceSecret })
    .refine((given) => given.fact !== undefined || given.password !== undefined, {
      path: ['fact'],
      error: 'Is needed',
    }),
  response: tokenCheck,
  errors: ['wrong_fact', 'fact_tries_spent', 'wrong_password', 'too_many_tries'],
});

export const startAfresh = defineCall({
  ...whileLocked,
  path: 'auth/code/start-afresh',
  summary: "For a reissued number's new owner: move the number to a new, empty account",
  description: 'The session must be locked, and have begun with a code in the last 30 minutes.',
  body: newMember.nullish(),
  response: signedIn,
  errors: ['forbidden', 'code_sign_in_off', 'sign_ups_closed', 'church_not_found', 'maintenance'],
});
