import { z } from 'zod';
import { id, language } from '#common/platform/api/fields.ts';
import type { Rule } from '../access/ability.ts';
import { CHURCH_FLAGS, URN, USER_TYPES } from '../access/permissions.ts';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '../passwords.ts';

export const mfaMethod = z.enum(['app', 'sms', 'email']);
export type MfaMethod = z.output<typeof mfaMethod>;

export const specialRule = z.object({
  resource: z.string().regex(URN, 'Must look like urn:offertory:Resource:id'),
  actions: z
    .array(z.string().regex(/^[A-Za-z]{1,40}$/u))
    .min(1)
    .max(20),
});

const rule: z.ZodType<Rule> = z.object({
  action: z.array(z.string()),
  subject: z.string(),
  conditions: z
    .union([z.object({ _id: z.string() }), z.object({ church_line: z.string() })])
    .optional(),
  inverted: z.boolean().optional(),
});

export const namedChurch = z.object({ _id: id, name: z.string(), code: z.string() });

export const group = z.object({ _id: id, name: z.string() });

/** `fact` is the member number or birth date on a roll entry that the account is linked to. */
const ownerProof = z.enum(['password', 'fact']);
export type OwnerProof = z.output<typeof ownerProof>;

export const user = z.object({
  _id: id,
  user_type: z.enum(USER_TYPES),
  status: z.enum(['pending_confirmation', 'active', 'deactivated', 'closed']),
  name: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  language,
  avatar_url: z.string().nullable(),
  church: namedChurch.nullable().describe('The assembly that they belong to'),
  meta: z.object({ phone_verified: z.boolean(), email_verified: z.boolean() }),
  mfa_conf: z.object({ method: mfaMethod, recovery_codes_left: z.int() }).nullable(),
  notification_channels: z.object({ sms: z.boolean(), email: z.boolean() }),
  password_expired: z.boolean(),
  confirms_with: ownerProof
    .nullable()
    .describe('What a sensitive change asks for: the password if there is one, else a fact'),
  has_completed_onboarding: z.boolean(),
  church_profile: z
    .object({
      _id: id.nullable(),
      name: z.string(),
      has_completed_onboarding: z.boolean(),
      status: z.enum(['pending', 'declined', 'approved']).nullable(),
      decline_reason: z.string().nullable(),
    })
    .nullable(),
  roles: z.array(z.object({ key: z.string(), church: namedChurch.nullable() })),
  authorization: z.object({
    grants: z.array(z.string()),
    special_allow: z.array(specialRule),
    special_deny: z.array(specialRule),
  }),
  permissions: z
    .record(z.enum(CHURCH_FLAGS), z.boolean())
    .describe('Held at any of their churches'),
  ability: z.array(rule).describe('CASL rules'),
});
export type User = z.output<typeof user>;

export const generalSettings = z.object({
  enable_maintenance_mode: z.boolean(),
  allow_sign_ups: z.boolean(),
});

export const securitySettings = z.object({
  require_church_phone_verification: z.boolean(),
  require_admin_mfa: z.boolean(),
  require_staff_mfa: z
    .boolean()
    .describe('For church users who can refund or change a payout account'),
  idle_timeout: z.int().min(1).max(1440).describe('Minutes'),
  allow_keep_signed_in: z.boolean(),
  allow_code_sign_in: z.boolean().describe('With a phone number and a code by SMS'),
  password_expiry_days: z.int().min(0).max(3650).describe('0 for never'),
});

export const passwordSettings = z.object({
  enable_password_complexity_check: z.boolean(),
  minimum_length: z
    .int()
    .min(MIN_PASSWORD_LENGTH)
    .max(MAX_PASSWORD_LENGTH / 2),
  include_upper_and_lower_cased_characters: z.boolean(),
  include_special_character: z.boolean(),
  include_number: z.boolean(),
});

export const publicSettings = generalSettings.extend({
  security_settings: securitySettings,
  password_complexity_settings: passwordSettings,
});
export type PublicSettings = z.output<typeof publicSettings>;

export const tokenCheck = z.object({
  authorized: z.literal(true),
  user,
  settings: publicSettings,
  client_group: group.nullable().describe('The first group that they joined'),
  session: z.object({
    _id: id,
    keep_signed_in: z.boolean(),
    locked: z
      .object({ opens_with: z.array(ownerProof) })
      .optional()
      .describe('Only a SIM is proved. Until `auth/unlock`, `user` is blank and nothing opens'),
  }),
});
export type TokenCheck = z.output<typeof tokenCheck>;

export const tokenPair = z.object({
  access_token: z.string(),
  refresh_token: z.string(),
  outbox_key: z
    .string()
    .describe('Signs what is still unsent when the session ends, for `outbox/deliver`'),
});
export const signedIn = tokenCheck.extend(tokenPair.shape);
export type SignedIn = z.output<typeof signedIn>;
