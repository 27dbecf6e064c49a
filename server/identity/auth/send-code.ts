import { addMs, DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import type { Language } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { addressKey } from '#server/platform/limits/address-key.ts';
import { throttle, type RateLimit } from '#server/platform/limits/budgets.ts';
import type { Caller } from '#server/platform/principal.ts';
import { digest, newCode, newToken } from '#server/platform/tokens.ts';
import { sendAccountMessage, type AccountMessage } from '../core/account-messages.ts';
import { findOwner } from '../core/account-store.ts';
import { maskContact, assertChannelAvailable } from '../core/contact.ts';
import type { Challenge } from '../core/tables/sign-ins.ts';
import { updateChallenge } from './challenges.ts';

const CODE_LIFE_MS = 10 * MINUTE_MS;
/** A code that is used is given back to both budgets, so they count only codes that go unused. */
const CODES_PER_RECIPIENT = 5;
const CODES_PER_ADDRESS = 400;

const LINK_PAGES: Partial<Record<Challenge['purpose'], string>> = {
  confirm_email: '/auth/register/success',
  reset_request: '/auth/reset-password',
};

function kindOf({ purpose }: Challenge): AccountMessage['kind'] {
  if (purpose === 'code_sign_in') return 'sign_in';
  if (purpose === 'reset_request') return 'reset';
  return purpose.startsWith('confirm_') ? 'confirm' : 'second_step';
}

/** Each kind has its own, so that a stranger asking for resets cannot use up sign-in codes. */
export function codeBudgets(
  tx: LocalContext,
  challenge: Challenge,
  { address }: Caller,
): RateLimit[] {
  const recipient = keyedDigest(tx.config, kindOf(challenge), challenge.recipient ?? '');
  const from = addressKey(tx.config, address);
  const toAnyone = challenge.purpose === 'code_sign_in';
  return [
    { key: `codes:${recipient}`, cap: CODES_PER_RECIPIENT, windowMs: HOUR_MS },
    // A sign-in code goes to any number that is typed, so one address gets only a part of a day's budget.
    toAnyone
      ? { key: `sign-in-codes-from:${from}`, cap: CODES_PER_ADDRESS, windowMs: DAY_MS }
      : { key: `codes-from:${from}`, cap: CODES_PER_ADDRESS, windowMs: HOUR_MS },
  ];
}

export function hashCode(tx: LocalContext, { id }: Challenge, code: string): string {
  return keyedDigest(tx.config, 'code', id, code);
}

/**
 * Gives a challenge a new code and sends it, and says where to, masked. A caller cannot tell when
 * none is sent: for a decoy, or to an address that is another account's, whose owner is told instead.
 */
export async function sendCode(
  tx: LocalContext,
  challenge: Challenge,
  language: Language,
  caller: Caller,
): Promise<string> {
  const { channel, recipient, accountId, purpose } = challenge;
  if (channel === null || recipient === null) throw new ApiError('channel_unavailable');
  assertChannelAvailable(tx.config, channel);
  for (const budget of codeBudgets(tx, challenge, caller)) await throttle(tx, budget);

  const contact = { channel, recipient };
  const kind = kindOf(challenge);
  const owner = kind === 'confirm' ? await findOwner(tx.db, contact) : undefined;
  const passable =
    kind === 'sign_in' || (accountId !== null && (owner === undefined || owner.id === accountId));
  const code = newCode();
  const page = channel === 'email' ? LINK_PAGES[purpose] : undefined;
  const linkToken = newToken();
  const codeExpiresAt = addMs(tx.clock.now(), CODE_LIFE_MS);
  await updateChallenge(tx.db, challenge, {
    codeHash: passable ? hashCode(tx, challenge, code) : null,
    linkHash: passable && page ? digest(linkToken) : null,
    codeExpiresAt,
    tries: 0,
  });
  if (passable) {
    const link = page && `${page}?token=${linkToken}`;
    await sendAccountMessage(tx, contact, {
      kind,
      accountId,
      language,
      code,
      link,
      secretUntil: link ? challenge.expiresAt : codeExpiresAt,
    });
  } else if (owner) {
    await sendAccountMessage(tx, contact, {
      kind: 'already_registered',
      accountId: owner.id,
      language: owner.language,
      link: '/auth/login',
    });
  }
  return maskContact(contact);
}
