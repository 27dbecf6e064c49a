import { isIP } from 'node:net';
import type { Logger } from 'pino';
import { HOUR_MS, SECOND_MS } from '#common/platform/durations.ts';
import { ARKESEL_URL, createArkesel } from '#server/providers/arkesel.ts';
import type { GatewayEndpoint } from '#server/providers/gateway.ts';
import { createPaystack, PAYSTACK_URL } from '#server/providers/paystack/paystack.ts';
import { createSmtp } from '#server/providers/smtp.ts';
import { createWebPush } from '#server/providers/web-push.ts';
import type { Config, Providers } from './context.ts';
import { isLiveKey, type Settings } from './environment.ts';

/** Settings with all that a running server cannot do without. */
export type ServerSettings = Settings &
  Record<'PUBLIC_URL' | 'APP_SECRET' | 'PAYSTACK_SECRET_KEY', string>;

/** Shorter than an attempt's claim, and than the app's wait for our own answer. */
export const PROVIDER_TIMEOUT_MS = 12 * SECOND_MS;

function callsPerMinute(settings: ServerSettings): Record<GatewayEndpoint, number> {
  const { PAYSTACK_BASE_URL = PAYSTACK_URL, PAYSTACK_SECRET_KEY } = settings;
  const testMode = PAYSTACK_BASE_URL === PAYSTACK_URL && !isLiveKey(PAYSTACK_SECRET_KEY);
  const usual = testMode ? 100 : 600;
  return {
    initialize: testMode ? usual : 1200,
    verify: testMode ? usual : 3000,
    charge: usual,
    charge_card: usual,
    transactions: usual,
    check_charge: usual,
    submit_code: usual,
    refunds: usual,
    create_refund: usual,
    disputes: usual,
    settlements: usual,
    subaccounts: usual,
    resolve_account: usual,
    banks: usual,
    ...settings.PAYSTACK_RATE_LIMITS,
  };
}

function ownDomain(publicUrl: string): string {
  const { hostname } = new URL(publicUrl);
  return hostname.includes('.') && isIP(hostname) === 0 ? hostname : 'example.org';
}

export function createConfig(settings: ServerSettings): Config {
  const { USSD_CODE: code, USSD_SECRET: secret } = settings;
  return {
    publicUrl: settings.PUBLIC_URL,
    appSecret: settings.APP_SECRET,
    demo: false,
    sandboxUrl: null,
    demoLogins: [],
    trustedProxies: settings.TRUSTED_PROXIES ?? [],
    requestsAtOnce: settings.REQUESTS_AT_ONCE,
    gatewayCallsPerMinute: callsPerMinute(settings),
    settlementPollMs: HOUR_MS,
    ledgerCheckHour: settings.LEDGER_CHECK_HOUR,
    daysKept: {
      logs: settings.KEEP_LOGS_DAYS,
      messages: settings.KEEP_MESSAGES_DAYS,
      notifications: settings.KEEP_NOTIFICATIONS_DAYS,
    },
    guestEmailDomain: settings.PAYSTACK_GUEST_DOMAIN ?? ownDomain(settings.PUBLIC_URL),
    accountSmsPerDay: settings.ACCOUNT_SMS_PER_DAY,
    signInCountries: settings.SIGN_IN_COUNTRIES,
    guestSmsPerDay: settings.GUEST_SMS_PER_DAY,
    reminderSmsPerDay: settings.REMINDER_SMS_PER_DAY,
    smsReservePages: settings.SMS_RESERVE_PAGES,
    channels: {
      sms: settings.ARKESEL_API_KEY !== undefined,
      mail: settings.SMTP_URL !== undefined,
    },
    ussd: code && secret ? { code, secret } : null,
  };
}

export function createProviders(
  settings: ServerSettings,
  log: Logger,
  timeoutMs = PROVIDER_TIMEOUT_MS,
): Providers {
  const { ARKESEL_API_KEY: apiKey, SMTP_URL: url, SMS_SENDER: senderId } = settings;
  const fromAddress = settings.MAIL_FROM ?? `no-reply@${ownDomain(settings.PUBLIC_URL)}`;
  return {
    gateway: createPaystack({
      baseUrl: settings.PAYSTACK_BASE_URL ?? PAYSTACK_URL,
      secretKey: settings.PAYSTACK_SECRET_KEY,
      timeoutMs,
      log,
    }),
    sms:
      apiKey && senderId
        ? createArkesel({
            baseUrl: settings.ARKESEL_BASE_URL ?? ARKESEL_URL,
            apiKey,
            senderId,
            timeoutMs,
          })
        : null,
    mail: url ? createSmtp({ url, fromAddress, timeoutMs }) : null,
    push: createWebPush({
      appSecret: settings.APP_SECRET,
      contactUrl: `mailto:${fromAddress}`,
      otherServices: settings.PUSH_SERVICES,
      timeoutMs,
    }),
  };
}
