import { eq } from 'drizzle-orm';
import { parsePhoneNumberFromString } from 'libphonenumber-js/max';
import type { requestSignInCode as call } from '#common/identity/api/code-sign-in.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { parseGhanaMobile } from '#common/platform/phone.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { signInSmsBudget } from '#server/messaging/core/send-messages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { readRateLimit, throttle } from '#server/platform/limits/budgets.ts';
import type { Caller } from '#server/platform/principal.ts';
import { canText, countryOf, readPhone } from '#server/platform/read-contact.ts';
import { assertChannelAvailable } from '../core/contact.ts';
import { startChallenge } from './challenges.ts';
import { sendCode } from './send-code.ts';

/** Used or not, or whoever has a SIM could be sent codes without end. */
const CODES_PER_NUMBER = { cap: 20, windowMs: DAY_MS };

export async function assertCodeSignInAllowed(db: Db): Promise<void> {
  if (!(await readSetting(db, 'security_settings')).allow_code_sign_in)
    throw new ApiError('code_sign_in_off');
}

/** Fraud that shares an SMS's price with a network needs dear numbers in far places. */
async function isServed({ db, config }: LocalContext, phone: string): Promise<boolean> {
  const country = parsePhoneNumberFromString(phone)?.country;
  if (country === undefined) return false;
  if (config.signInCountries) return config.signInCountries.includes(country);
  if (parseGhanaMobile(phone) !== null) return true;
  const zones = await db
    .selectDistinct({ timeZone: churches.timeZone })
    .from(churches)
    .where(eq(churches.status, 'approved'));
  return zones.some((zone) => countryOf(zone) === country);
}

/** The budget is spent as messages go. Once it is, nobody is left waiting for one. */
async function assertBudgetLeft(ctx: LocalContext): Promise<void> {
  const budget = signInSmsBudget(ctx.config);
  const { used, leftMs } = await readRateLimit(ctx, budget);
  if (used >= budget.cap)
    throw new ApiError('too_many_tries', { retryAfterMs: leftMs || budget.windowMs });
}

/** No account is looked up, so neither the answer nor its time can say whether there is one. */
export async function requestSignInCode(
  ctx: LocalContext,
  { phone, language }: ParsedInput<typeof call>['body'],
  caller: Caller,
): Promise<CallOutput<typeof call>> {
  await assertCodeSignInAllowed(ctx.db);
  assertChannelAvailable(ctx.config, 'sms', 'phone');
  const recipient = readPhone(phone, 'phone');
  if (!canText(recipient)) throw new ApiError('invalid_phone', { field: 'phone' });
  if (!(await isServed(ctx, recipient)))
    throw new ApiError('country_not_served', { field: 'phone' });
  await assertBudgetLeft(ctx);

  return inTransaction(ctx, async (tx) => {
    const { challenge, token } = await startChallenge(tx, {
      purpose: 'code_sign_in',
      accountId: null,
      channel: 'sms',
      recipient,
    });
    const sent_to = await sendCode(tx, challenge, language ?? caller.language, caller);
    const key = `daily-sign-in-codes:${keyedDigest(tx.config, recipient)}`;
    await throttle(tx, { key, ...CODES_PER_NUMBER });
    return { token, sent_to };
  });
}
