import { msPassedSince } from '#server/platform/clock.ts';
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
import { getAttempt, lockPayment, moveAttempt } from './payment-store.ts';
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
  ageMs: number,
): Partial<Attempt> {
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

/** Records what the gateway said of an unpaid attempt, unless newer news has overtaken it. */
export async function recordFinding(
  tx: PaymentTx,
  asked: Attempt,
  finding: Finding,
  source: Source,
): Promise<Attempt> {
  const now = tx.clock.now();
  const payment = await lockPayment(tx.db, asked.paymentId);
  const attempt = await getAttempt(tx.db, asked.reference);
  const overtaken = attempt.state !== asked.state || isClaimed(attempt, now);
  if (tookMoney(attempt) || (source === 'check' && overtaken)) return attempt;

  const ageMs = msPassedSince(tx.clock, attempt.sentAt);
  // Only money reopens an attempt that has failed.
  const changes = attempt.state === 'failed' ? {} : changesFor(attempt, finding, source, ageMs);
  const nextCheckAt = nextCheckAfter({ ...attempt, ...changes }, now);
  return moveAttempt(tx, payment, attempt, { ...changes, claimedUntil: null, nextCheckAt });
}
