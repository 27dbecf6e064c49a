import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { isSupportedCountry } from 'libphonenumber-js/max';
import { z } from 'zod';
import { GATEWAY_ENDPOINTS } from '#server/providers/gateway.ts';
import { OperatorError } from './operator-error.ts';

const httpUrl = z
  .url({ protocol: /^https?$/u, error: 'must be an address that starts with http:// or https://' })
  .transform((url) => url.replace(/(?<!\/)\/+$/u, ''));

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
}

function listIn(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** A week outlasts the wait for an SMS's report. A message that is still queued is kept anyway. */
const daysKept = wholeNumber(0, 36_500).refine(
  (days) => days === 0 || days >= 7,
  'must be 7 days or more, or 0 to keep them for good',
);

const rateLimits = z
  .string()
  .transform((text): unknown =>
    Object.fromEntries(listIn(text).map((item) => item.split('=').map((part) => part.trim()))),
  )
  .pipe(
    z.partialRecord(z.enum(GATEWAY_ENDPOINTS), wholeNumber(0, 100_000_000), {
      error: `must look like charge=600,verify=3000, naming only ${GATEWAY_ENDPOINTS.join(', ')}`,
    }),
  );

const proxy = z.union(
  [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(['loopback', 'linklocal', 'uniquelocal'])],
  { error: 'must list addresses, ranges such as 10.0.0.0/8 or "loopback", or be "none"' },
);

const schema = z.object({
  PORT: wholeNumber(1, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  PUBLIC_URL: httpUrl
    .refine((url) => new URL(url).pathname === '/', 'must have no path: the app lives at the root')
    .optional(),
  TRUSTED_PROXIES: z
    .string()
    .transform((text) => (text === 'none' ? [] : listIn(text)))
    .pipe(z.array(proxy))
    .optional(),
  REQUESTS_AT_ONCE: wholeNumber(1, 1_000_000).default(1500),
  DATA_DIR: z
    .string()
    .default('data')
    .transform((folder) => path.resolve(folder)),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(?:ql)?:\/\//u, 'must start with postgres://')
    .optional(),
  APP_SECRET: z.string().optional(),
  ADMIN_PASSWORD: z.string().optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).optional(),
  METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,200}$/u, 'must be 16 to 200 characters with no spaces: openssl rand -hex 24')
    .optional(),
  DRAIN_SECONDS: wholeNumber(0, 300).default(0),
  LEDGER_CHECK_HOUR: wholeNumber(0, 23).default(2),
  KEEP_LOGS_DAYS: daysKept.default(90),
  KEEP_MESSAGES_DAYS: daysKept.default(90),
  KEEP_NOTIFICATIONS_DAYS: daysKept.default(365),
  PAYSTACK_SECRET_KEY: z
    .string()
    .regex(/^sk_(?:test|live)_\S+$/u, 'must start with sk_test_ or sk_live_')
    .optional(),
  PAYSTACK_BASE_URL: httpUrl.optional(),
  PAYSTACK_RATE_LIMITS: rateLimits.default({}),
  PAYSTACK_GUEST_DOMAIN: z.string().regex(z.regexes.domain, 'must be a domain name').optional(),
  ARKESEL_API_KEY: z.string().optional(),
  ARKESEL_BASE_URL: httpUrl.optional(),
  SMS_SENDER: z.string().max(11, 'must have at most 11 characters').optional(),
  USSD_CODE: z
    .string()
    .regex(
      /^(?:off|(?=.{3,20}$)(?:\*\d+)+#?)$/u,
      'must look like *920*55#, with at most 20 characters, or be "off"',
    )
    // Outside quotes, a # starts a comment in .env, and never arrives.
    .transform((code) => (code === 'off' ? null : code.replace(/#?$/u, '#')))
    .optional(),
  USSD_SECRET: z
    .string()
    .regex(/^[\w-]{1,100}$/u, 'must be at most 100 letters, digits, hyphens and underscores')
    .optional(),
  GUEST_SMS_PER_DAY: wholeNumber(0, 100_000_000).default(5000),
  ACCOUNT_SMS_PER_DAY: wholeNumber(0, 100_000_000).default(5000),
  SIGN_IN_COUNTRIES: z
    .string()
    .transform((text) => listIn(text.toUpperCase()))
    .pipe(z.array(z.string().refine(isSupportedCountry, 'must be country codes, such as GH,DE')))
    .optional(),
  REMINDER_SMS_PER_DAY: wholeNumber(0, 100_000_000).default(50_000),
  SMS_RESERVE_PAGES: wholeNumber(0, 100_000_000).default(1000),
  PUSH_SERVICES: z.string().transform(listIn).pipe(z.array(httpUrl)).default([]),
  SMTP_URL: z
    .url({ protocol: /^smtps?$/u, error: 'must start with smtp:// or smtps://' })
    .optional(),
  MAIL_FROM: z.email('must be an email address').optional(),
});

export type Settings = z.output<typeof schema>;
type Environment = Record<string, string | undefined>;

/** The environment, over whatever `.env` in the working folder says. Empty values count as unset. */
export function loadEnvironment(): Environment {
  const file = existsSync('.env') ? readFileSync('.env', 'utf8') : '';
  // Node's parser drops the setting after a line of spaces, and trips on a BOM or a bare CR.
  const lines = file.split(/\r\n?|\n/u).map((line) => line.trim());
  return { ...parseEnv(lines.join('\n')), ...process.env };
}

/** Names every setting that is wrong, and never repeats its value, which may be a secret. */
export function readSettings(environment: Environment): Settings {
  const given = Object.entries(environment)
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value);
  const read = schema.safeParse(Object.fromEntries(given));
  if (read.success) return read.data;
  const problems = read.error.issues.map((issue) => `  ${String(issue.path[0])}: ${issue.message}`);
  throw new OperatorError(['These settings are not valid:', ...problems].join('\n'));
}

export function isLiveKey(key: string | undefined): boolean {
  return key?.startsWith('sk_live_') === true;
}
