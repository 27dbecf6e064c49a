import { checkPassword, minimumLength, type PasswordNeed } from '#common/identity/passwords.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { runHeavy } from '#server/platform/heavy-work.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { refundRateLimit, throttle } from '#server/platform/limits/budgets.ts';
import { lazyThread } from '#server/platform/threads.ts';
import { getAccount } from './account-store.ts';
import type { Account } from './tables/accounts.ts';

// The library's algorithm is Argon2id. These are OWASP's least costs for it.
const COSTS = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };
export const WRONG_PASSWORDS = { cap: 10, windowMs: 15 * MINUTE_MS };

/** With a hash to check `against`, the answer is whether it matches. Else it is a new hash. */
export interface Hashing {
  password: string;
  against?: string;
  costs: typeof COSTS;
}

const passwordThread = lazyThread<Hashing, string | boolean>(
  new URL('password-thread.js', import.meta.url),
);
let lastId = 0;

/** Keyboards differ in how they compose an accent, so passwords are normalised first. */
function runHash(password: string, against?: string): Promise<string | boolean> {
  const question = { password: password.normalize('NFKC'), against, costs: COSTS };
  return runHeavy('password', () => passwordThread().ask((lastId += 1), question));
}

export async function hashPassword(password: string): Promise<string> {
  return String(await runHash(password));
}

/** With no hash it does the same work, so that the time taken does not say whether there is one. */
export async function matchesPasswordHash(
  password: string,
  passwordHash: string | null | undefined,
): Promise<boolean> {
  return (await runHash(password, passwordHash ?? undefined)) === true;
}

/** Checks a new password against the rules in force, and hashes it. */
export async function hashNewPassword(db: Db, password: string): Promise<string> {
  const rules = await readSetting(db, 'password_complexity_settings');
  const lacking = checkPassword(password, rules).filter(({ met }) => !met);
  if (lacking.length === 0) return hashPassword(password);
  const words: Record<PasswordNeed, string> = {
    length: `at least ${minimumLength(rules)} characters`,
    uppercase: 'an uppercase letter',
    lowercase: 'a lowercase letter',
    special: 'a special character',
    digit: 'a digit',
  };
  const message = `Must have ${lacking.map(({ need }) => words[need]).join(', ')}`;
  throw new ApiError('weak_password', { details: [{ field: 'password', message }] });
}

/** Checks the password again before a sensitive action, since a signed-in phone may be borrowed. Call it outside a transaction. */
export async function verifyPassword(
  ctx: LocalContext,
  accountId: string,
  password: string | undefined,
  field = 'password',
): Promise<Account> {
  const budget = { key: `password:${accountId}`, ...WRONG_PASSWORDS };
  await throttle(ctx, budget, field);
  const account = await getAccount(ctx.db, accountId);
  if (!(await matchesPasswordHash(password ?? '', account.passwordHash)))
    throw new ApiError('wrong_password', { field });
  await refundRateLimit(ctx, budget);
  return account;
}
