import type { ServerSettings } from '#server/platform/configure.ts';
import { isLiveKey, type Settings } from '#server/platform/environment.ts';
import { OperatorError } from '#server/platform/operator-error.ts';

const MIN_SECRET_LENGTH = 32;
const MIN_USSD_SECRET_LENGTH = 16;

const NEEDED = {
  PUBLIC_URL: 'the address at which people open the app, such as https://give.example.org',
  APP_SECRET: `a random text of ${MIN_SECRET_LENGTH} characters or more: openssl rand -hex 32`,
  PAYSTACK_SECRET_KEY: "the secret key from Paystack's dashboard",
};
const WANTED = {
  ARKESEL_API_KEY:
    'without it, no SMS is sent, and church staff cannot confirm their phones: let them in without that in the console, under Settings',
  SMTP_URL: 'without it, no mail is sent',
};

function unset(settings: Settings, purposes: Partial<Record<keyof Settings, string>>): string[] {
  return Object.entries(purposes)
    .filter(([name]) => settings[name as keyof Settings] === undefined)
    .map(([name, purpose]) => `${name} is not set: ${purpose}`);
}

function ussdProblems({ USSD_CODE, USSD_SECRET }: Settings): string[] {
  if (USSD_CODE === undefined && USSD_SECRET !== undefined)
    return ['USSD_CODE is not set: USSD_SECRET is, and does nothing without it'];
  if (!USSD_CODE || (USSD_SECRET ?? '').length >= MIN_USSD_SECRET_LENGTH) return [];
  return [
    `USSD_SECRET is ${USSD_SECRET ? 'too short' : 'not set'}: USSD_CODE needs a random text of ${MIN_USSD_SECRET_LENGTH} characters or more: openssl rand -hex 24`,
  ];
}

/** We speak plain HTTP, so an https address means that something stands in front. */
function proxyProblems({ PUBLIC_URL, TRUSTED_PROXIES }: Settings): string[] {
  if (!/^https:/iu.test(PUBLIC_URL ?? '') || TRUSTED_PROXIES !== undefined) return [];
  return [
    "TRUSTED_PROXIES is not set: behind https, every giver would have the proxy's address and share its limits. " +
      'Give that address, or "loopback" for a proxy on this machine, or "none" if connections keep the giver\'s own address',
  ];
}

export function prepareToServe(settings: Settings): ServerSettings {
  const { PUBLIC_URL, APP_SECRET, PAYSTACK_SECRET_KEY, DATABASE_URL } = settings;
  const problems = [
    ...unset(settings, NEEDED),
    ...proxyProblems(settings),
    ...ussdProblems(settings),
  ];
  if (APP_SECRET !== undefined && APP_SECRET.length < MIN_SECRET_LENGTH) {
    problems.push(`APP_SECRET is too short. It must be ${NEEDED.APP_SECRET}`);
  }
  if (settings.ARKESEL_API_KEY !== undefined && settings.SMS_SENDER === undefined) {
    problems.push(
      'SMS_SENDER is not set: ARKESEL_API_KEY needs a sender id that Arkesel has approved',
    );
  }
  if (isLiveKey(PAYSTACK_SECRET_KEY) && DATABASE_URL === undefined) {
    problems.push('DATABASE_URL is not set: a live Paystack key needs PostgreSQL');
  }
  if (PUBLIC_URL && APP_SECRET && PAYSTACK_SECRET_KEY && problems.length === 0) {
    return { ...settings, PUBLIC_URL, APP_SECRET, PAYSTACK_SECRET_KEY };
  }
  const optional = unset(settings, WANTED).map((line) => `(optional) ${line}`);
  const heading = 'Offertory cannot start. Mend these in the environment or in .env:';
  throw new OperatorError([heading, ...problems, ...optional].join('\n  '));
}

/** What a server can run without, and should not. */
export function warningsAbout(settings: Settings): string[] {
  return unset(settings, WANTED);
}
