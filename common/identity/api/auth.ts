import { z } from 'zod';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { done, flag, id, language, line, text } from '#common/platform/api/fields.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { GATES } from '../access/gates.ts';
import { MAX_PASSWORD_LENGTH } from '../passwords.ts';
import { mfaMethod, publicSettings, signedIn, tokenCheck, tokenPair } from './user.ts';

export const password = z.string().min(1, 'Is needed').max(MAX_PASSWORD_LENGTH);
export const code = text(40).min(1, 'Is needed');
export const fact = line(60).describe('The member number or birth date on the roll');
const username = text(MAX_EMAIL_LENGTH)
  .min(1, 'Is needed')
  .describe('An email address or a phone number');
export const contact = { email: text(MAX_EMAIL_LENGTH).optional(), phone: text(40).optional() };
const channel = z.enum(['email', 'sms']);
export const deviceSecret = z
  .string()
  .min(20)
  .max(100)
  .optional()
  .describe('Random, and kept by the device, so that it is known the next time');

const post = { method: 'POST', tag: 'Sign-in' } as const;

/** A code has been sent. One of the tokens goes with it, as the bearer. */
export const confirmationSent = z.object({
  confirm_account_token: z.string().optional().describe('For confirm-email'),
  confirm_phone_token: z.string().optional().describe('For confirm-phone'),
  sent_to: z.string().describe('Masked'),
});
export type ConfirmationSent = z.output<typeof confirmationSent>;

/** Which second step is asked for. `recovery` takes a recovery code alone. */
export const mfaAsked = z.object({
  mfa_method: z.enum([...mfaMethod.options, 'recovery']),
  sent_to: z.string().optional(),
});
export type MfaAsked = z.output<typeof mfaAsked>;

export const login = defineCall({
  ...post,
  path: 'auth/login',
  access: 'anyone',
  summary: 'Sign in. An account with MFA gets a second step, and an unconfirmed one a new code',
  body: z.object({
    username,
    password,
    keep_signed_in: z.boolean().default(false),
    device_secret: deviceSecret,
  }),
  response: z.union([
    signedIn,
    mfaAsked.extend({ mfa_access_token: z.string() }),
    confirmationSent,
  ]),
  errors: ['channel_unavailable', 'invalid_credentials', 'account_deactivated', 'too_many_tries'],
});

export const refresh = defineCall({
  ...post,
  path: 'auth/refresh',
  access: 'anyone',
  summary: 'Swap a refresh token for a new pair. After a lost reply, sending it again is safe',
  body: z.object({ refresh_token: z.string().max(200) }),
  response: tokenPair,
});

export const check = defineCall({
  ...post,
  path: 'auth/check',
  access: 'signed_in',
  passes: GATES,
  openWhileLocked: true,
  summary: 'Who the token belongs to, what they may do, and the settings that gate them',
  response: tokenCheck,
});

export const logout = defineCall({
  ...post,
  path: 'auth/logout',
  access: 'signed_in',
  passes: GATES,
  openWhileLocked: true,
  summary: 'End this session',
  response: done,
});

export const abandonSession = defineCall({
  ...post,
  path: 'auth/sessions/:id/abandon',
  access: 'anyone',
  summary: 'End a session by its id, for a device that signed out offline and kept no token',
  params: z.object({ id }),
  body: z
    .object({
      unsent: z.boolean().optional().describe('The device has signed requests to deliver yet'),
    })
    .nullish(),
  response: done,
});

export const getRegistrationSettings = defineCall({
  method: 'GET',
  tag: 'Sign-in',
  path: 'auth/registration/settings',
  access: 'anyone',
  summary: 'Whether sign-ups are open, and the rules for passwords',
  response: publicSettings.extend({
    channels: z.array(channel).describe('How this installation can send a code'),
    demo_logins: z.array(
      z.object({ role: z.string(), username: z.string(), password: z.string() }),
    ),
  }),
});

const registration = z.object({
  name: line(MAX_NAME_LENGTH),
  ...contact,
  password,
  language: language.optional(),
  // Using `flag` twice in one body makes the OpenAPI file call both fields plain booleans.
  keep_signed_in: z.union([z.boolean(), z.stringbool()]).optional(),
  device_secret: deviceSecret,
  consent: flag.pipe(z.literal(true, 'The privacy notice must be accepted')),
});
export type Registration = z.output<typeof registration>;

const registering = {
  ...post,
  access: 'anyone',
  pausesForMaintenance: true,
  description: 'The answer is the same whether or not the address or number has an account.',
  files: { field: 'avatar', most: 1 },
  response: confirmationSent,
  errors: [
    'sign_ups_closed',
    'church_not_found',
    'channel_unavailable',
    'invalid_email',
    'invalid_phone',
    'contact_required',
    'weak_password',
    'too_many_tries',
  ],
} as const;

export const register = defineCall({
  ...registering,
  path: 'auth/register',
  summary: 'Register as a member, with a phone number, an email address or both',
  body: registration.extend({ church_id: id }),
});

export const registerChurch = defineCall({
  ...registering,
  path: 'church/auth/register',
  summary: 'Register to set up a church',
  body: registration.extend({ church_name: line(MAX_NAME_LENGTH) }),
});

const confirming = {
  ...post,
  description: 'Confirming a new account also signs it in.',
  body: z.object({ code: code.optional().describe("Not needed with a link's token") }).nullish(),
  response: z.union([signedIn, done]),
  errors: ['wrong_code', 'code_spent', 'too_many_tries', 'contact_taken'],
} as const;

export const confirmEmail = defineCall({
  ...confirming,
  path: 'auth/confirm-email',
  access: { token: ['confirm_email'] },
  summary: 'Confirm an email address. A link also takes `device_token` or the password',
  body: z
    .object({
      code: code.optional().describe("Not needed with a link's token"),
      device_token: z.string().max(200).optional().describe('The `confirm_account_token`'),
      password: password.optional(),
    })
    .nullish(),
  errors: [...confirming.errors, 'wrong_password'],
});

export const confirmPhone = defineCall({
  ...confirming,
  path: 'auth/confirm-phone',
  access: { token: ['confirm_phone'] },
  summary: 'Confirm a phone number',
});

export const resendConfirmation = defineCall({
  ...post,
  path: 'auth/account/confirmation/resend',
  access: { token: ['confirm_email', 'confirm_phone'] },
  summary: 'Send a new code, for a new account by its other channel if asked. The old one dies',
  body: z.object({ channel: channel.optional() }).nullish(),
  response: confirmationSent,
  errors: ['too_many_tries', 'contact_required', 'channel_unavailable'],
});

export const requestPasswordReset = defineCall({
  ...post,
  path: 'auth/member/request-password-reset',
  access: 'anyone',
  summary:
    'Send a code, and by mail also a link. The answer never says whether there is an account',
  body: z.object({ username }),
  response: z.object({
    password_reset_token: z.string().describe('Needs the code'),
    sent_to: z.string(),
  }),
  errors: ['invalid_username', 'too_many_tries', 'channel_unavailable'],
});

export const resetAllowed = z.object({
  password_reset_token: z.string(),
  asks_fact: z.boolean().optional().describe('Only a SIM is proved, and the roll has a fact'),
  removes: z
    .object({
      cards: z.int(),
      recurring_offerings: z.int().describe('Those that pause without their card'),
      email: z.string().nullable().describe('Masked. A reset that goes there removes nothing'),
    })
    .optional()
    .describe('What setting the password will cost, after a reset by SMS alone'),
});
export type ResetAllowed = z.output<typeof resetAllowed>;

export const checkPasswordResetToken = defineCall({
  ...post,
  path: 'auth/check-password-reset-token',
  access: { token: ['reset_request', 'password_reset', 'invitation'] },
  summary: "Prove a reset's link or code. Gives the token that sets the password, or the MFA step",
  body: z.object({ code: code.optional() }).nullish(),
  response: z.union([resetAllowed, mfaAsked.extend({ mfa_password_reset_token: z.string() })]),
  errors: ['wrong_code', 'code_spent', 'too_many_tries'],
});

export const resetPassword = defineCall({
  ...post,
  path: 'auth/reset-password',
  access: { token: ['password_reset', 'reset_request', 'invitation'] },
  summary: "Set a new password, ending every session. Without MFA, a link's token is enough",
  description:
    "With an invitation's token, it accepts for someone who has no account. After `asks_fact`, a password that is set with no `fact` on a new device opens only a locked session.",
  body: z.object({ password, fact: fact.optional(), device_secret: deviceSecret }),
  response: done,
  errors: [
    'weak_password',
    'contact_taken',
    'wrong_fact',
    'fact_tries_spent',
    'second_fact_required',
  ],
});
