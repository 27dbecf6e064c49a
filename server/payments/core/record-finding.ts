import { msPassedSince } from '#server/platform/clock.ts';
import type { Clock } from '#server/platform/context.ts';
import type { Progress } from '#server/providers/gateway.ts';
import {
  CHECKOUT_PATIENCE_MS,
  IN_FLIGHT_MS,
  isByCheckout,
  isClaimed,
  isOpen,
  isUnconfirmed,
  nextCheckAfter,
  PROMPT_PATIENCE_MS,
  tookMoney,
} from './attempt-rules.ts';
import { lockAttempt, moveAttempt } from './payment-store.ts';
import type { PaymentTx } from './purpose.ts';
import type { Attempt } from './tables/payments.ts';

/** Anything the gateway can say of an attempt, short of a verified payment. */
export type Finding = Exclude<Progress, { state: 'paid' }> | { state: 'not_found' };

/** `reply` answers our own charge or code. `check` answers a question, and may be out of date. */
type Source = 'reply' | 'check';

function giveUp(attempt: Attempt, ageMs: number): Partial<Attempt> | null {
  const card = isByCheckout(attempt);
  const patienceMs = card ? CHECKOUT_PATIENCE_MS : PROMPT_PATIENCE_MS;
  if (!isOpen(attempt) || ageMs < patienceMs) return null;
  return { state: 'failed', reason: card ? 'checkout_abandoned' : 'timed_out', gatewayText: null };
}

function changesFor(
  attempt: Attempt,
  finding: Finding,
  source: Source,
  clock: Clock,
): Partial<Attempt> {
  // Only money reopens an attempt that has failed.
  if (attempt.state === 'failed') return {};
  const ageMs = msPassedSince(clock, attempt.sentAt);
  const unconfirmed = isUnconfirmed(attempt);
  switch (finding.state) {
    case 'failed':
      return { state: 'failed', reason: finding.reason, gatewayText: finding.text };
    case 'checkout':
      return { state: 'checkout', reason: null, checkoutUrl: finding.url };
    case 'prompted':
    case 'code_needed':
      return (
        giveUp(attempt, ageMs) ?? { state: finding.state, reason: null, gatewayText: finding.text }
      );
    case 'not_found':
      if (attempt.state !== 'sending') return giveUp(attempt, ageMs) ?? {};
      if (ageMs < IN_FLIGHT_MS) return {};
      return { state: 'resting', reason: 'gateway_unavailable' };
    case 'open':
    case 'needs_verifying':
      // The gateway made a checkout page whose address never reached us, so nobody can pay on it.
      if (isByCheckout(attempt) && unconfirmed) return { state: 'failed', reason: 'checkout_lost' };
      if (unconfirmed || source === 'reply') {
        return { state: 'processing', reason: null, gatewayText: null };
      }
      return giveUp(attempt, ageMs) ?? {};
  }
}

/** Whether a check has found anything to record, beyond when to ask next. */
export function isNews(clock: Clock, attempt: Attempt, finding: Finding): boolean {
  return Object.keys(changesFor(attempt, finding, 'check', clock)).length > 0;
}

/** Records what the gateway said of an unpaid attempt, unless newer news has overtaken it. */
export async function recordFinding(
  tx: PaymentTx,
  asked: Attempt,
  finding: Finding,
  source: Source,
): Promise<Attempt> {
  const now = tx.clock.now();
  const { payment, attempt } = await lockAttempt(tx.db, asked);
  const overtaken = attempt.state !== asked.state || isClaimed(attempt, now);
  if (tookMoney(attempt) || (source === 'check' && overtaken)) return attempt;

  const changes = changesFor(attempt, finding, source, tx.clock);
  const nextCheckAt = nextCheckAfter({ ...attempt, ...changes }, now);
  return moveAttempt(tx, payment, attempt, { ...changes, claimedUntil: null, nextCheckAt });
}
