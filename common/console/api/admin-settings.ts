import { z } from 'zod';
import {
  generalSettings,
  passwordSettings,
  publicSettings,
  securitySettings,
} from '#common/identity/api/user.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { done, flag, line, text, version } from '#common/platform/api/fields.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { MAX_BRAND_LENGTH, SETTING_RANGES } from '#common/platform/settings.ts';

const tag = 'Settings';

function rate(name: 'gateway_basis_points' | 'platform_basis_points'): z.ZodNumber {
  const [least, most] = SETTING_RANGES[name];
  return z.int().min(least).max(most);
}

const feeSettings = z.object({
  gateway_basis_points: rate('gateway_basis_points').describe(
    'The rate that a giver may cover: 195 is 1.95%',
  ),
  platform_basis_points: rate('platform_basis_points').describe(
    "The platform's share of each new gift",
  ),
});

const branding = z.object({ name: line(MAX_BRAND_LENGTH) });

export const SETTING_SCHEMAS = {
  general_settings: generalSettings,
  security_settings: securitySettings,
  password_complexity_settings: passwordSettings,
  fees: feeSettings,
  branding,
};
export type SettingGroup = keyof typeof SETTING_SCHEMAS;

const anySettings = z
  .strictObject({
    ...generalSettings.shape,
    ...securitySettings.shape,
    ...passwordSettings.shape,
    ...feeSettings.shape,
    ...branding.shape,
  })
  .partial();
export type SettingValues = z.output<typeof anySettings>;

const params = z.object({ name: z.keyof(z.object(SETTING_SCHEMAS)) });
const changing = { tag, access: { grant: 'Setting:CanUpdate' } } as const;

export const getSettings = defineCall({
  tag,
  method: 'GET',
  path: 'admin/settings/:name',
  access: { grant: 'Setting:CanView' },
  summary: 'A group of settings',
  params,
  response: anySettings.extend({ version }),
});

export const updateSettings = defineCall({
  ...changing,
  method: 'PUT',
  path: 'admin/settings/:name',
  summary: 'Change some of a group of settings. It takes effect at once, in open apps too',
  params,
  body: anySettings.extend({ version }),
  response: publicSettings.extend({ version }),
  errors: ['stale_edit'],
});

export const setBrandLogo = defineCall({
  ...changing,
  method: 'PUT',
  path: 'admin/settings/branding/logo',
  summary: "Set the installation's logo from a JPEG, PNG or WebP file, or remove it",
  files: { field: 'logo', most: 1 },
  body: z.object({ remove_logo: flag.optional() }),
  response: done,
});

export const PROVIDERS = ['paystack', 'sms', 'mail', 'push'] as const;
export type ProviderName = (typeof PROVIDERS)[number];

const channel = z.object({
  configured: z.boolean(),
  sent: z.int().describe('Of the messages of the last 24 hours'),
  failed: z.int().describe('In the last 24 hours'),
  waiting: z.int().describe('Queued, or with no answer from the provider'),
  unconfirmed: z.int().describe('Those of `waiting` that the provider has not answered, or holds'),
  last_problem: z.string().nullable().describe('Of the newest that is waiting, in English'),
});

export const getProviders = defineCall({
  tag,
  method: 'GET',
  path: 'admin/providers',
  access: { grant: 'Setting:CanView' },
  summary: 'How each provider stands. Keys are set in the environment, and never shown',
  response: z.object({
    paystack: z.object({
      mode: z.enum(['live', 'test', 'sandbox']),
      webhook_url: z.string(),
      last_webhook_at: z.iso.datetime().nullable().describe('To within half a minute'),
    }),
    sms: channel,
    mail: channel,
    ussd: z
      .object({
        code: z.string(),
        callback_url: z.string().describe('With `USSD_SECRET` in the place of the secret'),
      })
      .nullable()
      .describe('Null if it is off'),
    push: z.object({ devices: z.int(), own_devices: z.int().describe("The caller's") }),
  }),
});

export const testProvider = defineCall({
  ...changing,
  method: 'POST',
  path: 'admin/providers/:name/test',
  summary:
    "Send a test SMS or mail to `to`, push to the caller's own devices, or see that the gateway takes our key",
  params: z.object({ name: z.enum(PROVIDERS) }),
  body: z.object({ to: text(MAX_EMAIL_LENGTH).optional() }).nullish(),
  response: z.object({
    outcome: z.enum(['worked', 'failed', 'unconfirmed']),
    report: z
      .enum(['undelivered', 'unapproved', 'none'])
      .optional()
      .describe('For an SMS that the provider took, and has not reported as delivered'),
    cause: z.string().optional().describe('In English'),
  }),
  errors: [
    'invalid_phone',
    'invalid_email',
    'channel_unavailable',
    'no_push_device',
    'too_many_tries',
  ],
});
