import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { done } from '#common/platform/api/fields.ts';
import { CHURCH_GATES } from '../access/gates.ts';
import { code, mfaAsked, password, resetAllowed } from './auth.ts';
import { factInstead } from './profile.ts';
import { mfaMethod, signedIn } from './user.ts';

const mfa = { method: 'POST', tag: 'MFA' } as const;
const proving = {
  ...mfa,
  body: z.object({ code }),
  errors: ['wrong_code', 'code_spent', 'too_many_tries'],
} as const;
const issuingCodes = {
  ...proving,
  body: proving.body.extend({
    until_kept: z
      .boolean()
      .optional()
      .describe('Nothing changes until `recovery-codes/keep`, so a lost reply costs nothing'),
  }),
  response: z.object({ recovery_codes: z.array(z.string()).describe('Shown once') }),
} as const;

export const enrollMfa = defineCall({
  ...mfa,
  path: 'auth/mfa/enroll',
  access: 'signed_in',
  passes: ['mfa_required', ...CHURCH_GATES],
  summary: 'Choose a method. Nothing changes until a code activates it',
  body: z.object({ method: mfaMethod, password: password.optional(), fact: factInstead }),
  response: z.object({
    mfa_access_token: z.string(),
    sent_to: z.string().optional(),
    secret: z.string().optional(),
    otpauth_url: z.string().optional(),
  }),
  errors: [
    'wrong_password',
    'wrong_fact',
    'fact_tries_spent',
    'password_needed',
    'channel_unavailable',
    'mfa_already_on',
    'contact_not_confirmed',
    'too_many_tries',
  ],
});

export const activateMfa = defineCall({
  ...issuingCodes,
  path: 'auth/mfa/activate',
  access: { token: ['mfa_enroll'] },
  summary: 'Turn MFA on, ending other sessions',
});

export const authenticateMfa = defineCall({
  ...proving,
  path: 'auth/mfa/authenticate',
  access: { token: ['mfa_sign_in'] },
  summary: 'Finish signing in, with a code or a recovery code',
  response: signedIn,
});

export const verifyMfaForReset = defineCall({
  ...proving,
  path: 'auth/mfa/verify-password-reset-request',
  access: { token: ['mfa_reset'] },
  summary: "Pass a password reset's second step",
  response: resetAllowed,
});

export const requestMfaChange = defineCall({
  ...mfa,
  path: 'auth/mfa/deactivate-request',
  passes: CHURCH_GATES,
  access: 'signed_in',
  summary: 'Ask for the code that turns MFA off, renews the recovery codes or moves where codes go',
  response: mfaAsked.extend({ mfa_deactivation_token: z.string() }),
  errors: ['mfa_not_on', 'too_many_tries'],
});

export const deactivateMfa = defineCall({
  ...proving,
  path: 'auth/mfa/deactivate',
  access: { token: ['mfa_change'] },
  summary: 'Turn MFA off',
  response: done,
});

export const renewRecoveryCodes = defineCall({
  ...issuingCodes,
  path: 'auth/mfa/recovery-codes',
  access: { token: ['mfa_change'] },
  summary: 'Replace the recovery codes',
});

export const keepRecoveryCodes = defineCall({
  ...mfa,
  path: 'auth/mfa/recovery-codes/keep',
  access: { token: ['mfa_enroll', 'mfa_change', 'mfa_codes_kept'] },
  summary: 'Say that the recovery codes are kept, which turns MFA on or retires the earlier ones',
  body: z.object({ code: code.describe('Any one of them. It is not used up') }),
  response: done,
  errors: ['wrong_code'],
});

export const resendMfaCode = defineCall({
  ...mfa,
  path: 'auth/mfa/otp/resend',
  access: { token: ['mfa_enroll', 'mfa_sign_in', 'mfa_reset', 'mfa_change', 'mfa_payout'] },
  summary: 'Send a new code by SMS or mail. The old one dies',
  response: done,
  errors: ['too_many_tries', 'channel_unavailable'],
});
