import type { NextStep, PaymentStatus } from '#common/payments/status.ts';
import { addMs, clamp, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { Attempt, AttemptState } from './tables/payments.ts';

/** Longer than any gateway call may take. */
export const CLAIM_MS = 20 * SECOND_MS;
export const GATEWAY_DOWN_RETRY_MS = 5 * SECOND_MS;
/** A request that got no answer may still be on its way in, so "not found" is not yet proof. */
export const IN_FLIGHT_MS = 45 * SECOND_MS;
/** A prompt lasts 3 minutes, but approvals come late. Until then only the gateway can fail it. */
export const PROMPT_PATIENCE_MS = 30 * MINUTE_MS;
export const CHECKOUT_PATIENCE_MS = HOUR_MS;
/** The sweeper leaves an attempt for at least this long, unless a screen is showing it. */
export const SOONEST_CHECK_MS = 10 * SECOND_MS;
/** Even a failed attempt is watched this long, since late success wins. */
const WATCH_MS = 7 * DAY_MS;

const STEPS: Record<AttemptState, [PaymentStatus, NextStep | null]> = {
  resting: ['awaiting_giver', 'start_payment'],
  sending: ['pending', 'wait'],
  processing: ['pending', 'approve_prompt'],
  prompted: ['pending', 'approve_prompt'],
  code_needed: ['pending', 'enter_code'],
  checkout: ['pending', 'open_checkout'],
  failed: ['failed', 'try_again'],
  owed_back: ['failed', null],
  paid: ['success', null],
};

export function statusOf(attempt: Attempt): PaymentStatus {
  return STEPS[attempt.state][0];
}

export function nextStepOf(attempt: Attempt): NextStep | null {
  if (attempt.reason === 'amount_mismatch') return null;
  // There is nothing to approve while a bank thinks about a saved card.
  return attempt.state === 'processing' && attempt.method === 'card'
    ? 'wait'
    : STEPS[attempt.state][1];
}

export function isOpen(attempt: Attempt): boolean {
  return statusOf(attempt) === 'pending';
}

/** The gateway is not known to have it. */
export function isUnconfirmed({ state }: Attempt): boolean {
  return state === 'resting' || state === 'sending';
}

export function tookMoney({ state }: Pick<Attempt, 'state'>): boolean {
  return state === 'paid' || state === 'owed_back';
}

/** A hosted page, which can be left open for ever, unlike a prompt or a charge to a saved card. */
export function isByCheckout({ method, savedCardId, checkoutUrl }: Attempt): boolean {
  return method === 'card' && (savedCardId === null || checkoutUrl !== null);
}

/** A prompt or a card's charge that is, or may be, out. A second beside it could charge them twice. */
export function isLivePrompt(attempt: Attempt): boolean {
  return !isByCheckout(attempt) && isOpen(attempt);
}

/** Whether its saved card may be charged now, with nobody there. */
export function isAutomatic({ unattendedUntil }: Attempt, now: Date): boolean {
  return unattendedUntil !== null && unattendedUntil >= now;
}

export function isClaimed({ claimedUntil }: Attempt, now: Date): boolean {
  return claimedUntil !== null && claimedUntil > now;
}

/** Resending is safe, because the gateway refuses a reference that it already has. */
export function canBeSent(attempt: Attempt, now: Date): boolean {
  return attempt.state === 'resting' || (attempt.state === 'sending' && !isClaimed(attempt, now));
}

/** When to ask the gateway again: often at first, then ever more rarely, and at last never. */
export function nextCheckAfter(attempt: Attempt, now: Date): Date | null {
  const ageMs = attempt.sentAt === null ? Infinity : now.getTime() - attempt.sentAt.getTime();
  if (tookMoney(attempt) || (ageMs > WATCH_MS && !isOpen(attempt))) return null;
  const waitMs = isOpen(attempt)
    ? clamp(ageMs / 10, SOONEST_CHECK_MS, 5 * MINUTE_MS)
    : clamp(ageMs / 2, 30 * SECOND_MS, DAY_MS);
  return addMs(now, waitMs);
}
