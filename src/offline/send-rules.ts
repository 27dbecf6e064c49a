import type { GiftState } from '#common/giving/api/giving.ts';
import { allLinesOf } from '#common/giving/others.ts';
import { progressOf, wasPaid } from '#common/payments/status.ts';
import { clamp, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { sumLines } from '#common/platform/money/split.ts';
import { GUEST } from './current-session.ts';
import type { GiftSummary, NewGift, OutboxEntry, OutboxGift, Sendable } from './database.ts';
import type { Failure } from './exchange.ts';

/** A prompt must never reach a phone that is back in a pocket. */
const PRESENT_FOR_MS = 60 * SECOND_MS;
export const POLL_MS = 2 * SECOND_MS;
/** A little longer than a prompt lasts. After that, the giver is no longer waiting for news. */
const HOLD_FOR_MS = 5 * MINUTE_MS;
/** As long as the server watches for a late success. */
const FOLLOW_CLOSED_FOR_MS = 7 * DAY_MS;

export type OutboxRequest = 'pay' | 'cancel' | 'verify';

export function isFreshTap({ tappedAt }: Pick<OutboxGift, 'tappedAt'>, now: number): boolean {
  return now >= tappedAt && now - tappedAt <= PRESENT_FOR_MS;
}

/** Still on its way: neither paid nor given up. */
export function isOpen({ wish, state }: OutboxGift): boolean {
  if (wish) return wish === 'pay' && !(state && wasPaid(state.status));
  return state?.status === 'awaiting_giver' || state?.status === 'pending';
}

/** It failed, and the giver either does not know or may yet find that it was paid. */
export function isInDoubt(
  { state, wish, failureSeen, createdAt }: OutboxGift,
  now: number,
): boolean {
  if (wish || state?.next_step !== 'try_again' || now - createdAt > FOLLOW_CLOSED_FOR_MS)
    return false;
  const mayBePaid =
    (state.reason === 'timed_out' || state.checkout_open === true) && now - createdAt < DAY_MS;
  return mayBePaid || failureSeen !== state.attempt;
}

export function isAlike(
  one: Pick<GiftSummary, 'church' | 'lines' | 'others'> | undefined,
  { summary }: NewGift,
): boolean {
  return (
    one?.church._id === summary.church._id &&
    sumLines(allLinesOf(one)) === sumLines(allLinesOf(summary))
  );
}

/** Someone who thinks that a gift did not go will type it again. */
export function mayRepeat(earlier: OutboxGift, gift: NewGift, now: number): boolean {
  return (
    (isOpen(earlier) || isInDoubt(earlier, now)) &&
    earlier.terms?.gift_id !== gift.terms.gift_id &&
    isAlike(earlier.summary, gift)
  );
}

/** A member's gift that is unsent, or was only just sent, when they signed out. */
export function isLeftByMember({ owner, wish, leftAt = 0 }: OutboxGift, now: number): boolean {
  return owner !== GUEST && (wish === 'pay' || now - leftAt < DAY_MS);
}

/** It goes by its proof, whoever is signed in, unless its owner has since tapped something else. */
export function isSigned({ wish, proof, revision }: OutboxEntry): boolean {
  return wish !== undefined && proof?.revision === revision;
}

/** `eager` skips our own back-off, but not a wait that the server asked for. */
export function isDue(entry: OutboxEntry, now: number, eager: boolean): boolean {
  const { dueAt = Infinity, notBefore = 0, changedAt = 0, wish } = entry;
  const unfinished = wish !== undefined || (entry.kind === 'gift' && isOpen(entry));
  return dueAt <= now || now < changedAt || (eager && notBefore <= now && unfinished);
}

function awaitsStart(state: GiftState | undefined): boolean {
  return state?.next_step === 'start_payment' || state?.next_step === 'wait';
}

export function outboxRequestFor(gift: OutboxGift, present: boolean): OutboxRequest {
  const { wish, terms, method, state, failure } = gift;
  if (wish === 'cancel') return 'cancel';
  // A link's gift is already on the server, and its only way to pay says that the giver is here.
  if (wish === 'pay' && ((terms && method) || present)) return 'pay';
  return present && awaitsStart(state) && failure?.kind !== 'refused' ? 'pay' : 'verify';
}

/** What to wait for a change from, if the payment is about to change with no tap here. */
export function progressToWaitOn(state: GiftState | undefined): string | undefined {
  const { next_step: step } = state ?? {};
  return state && (step === 'approve_prompt' || step === 'wait') ? progressOf(state) : undefined;
}

/** The same, for a gift whose status check may be held open. After a failure, a quick answer comes first. */
export function progressToHold(gift: OutboxGift, now: number): string | undefined {
  const recent = now - Math.max(gift.createdAt, gift.tappedAt) < HOLD_FOR_MS;
  return recent && !gift.failure ? progressToWaitOn(gift.state) : undefined;
}

/** Often while something is about to happen, then ever more rarely, and at last never. */
function nextPollAt(gift: OutboxGift, state: GiftState, now: number): number | undefined {
  const ageMs = now - Math.max(gift.createdAt, gift.tappedAt);
  if (wasPaid(state.status) || state.gift === undefined) return undefined;
  if (awaitsStart(state) && isFreshTap(gift, now)) {
    // Without a reason, it rests only because it was sent in the giver's absence.
    const sentUnseen = state.next_step === 'start_payment' && state.reason === undefined;
    // Each try spends the gateway's budget, so they spread out while it is in trouble.
    const waitMs = Math.max(POLL_MS, ageMs / 2, (state.retry_after_seconds ?? 0) * SECOND_MS);
    return now + (sentUnseen ? SECOND_MS / 2 : waitMs);
  }
  if (state.status === 'pending') return now + clamp(ageMs / 30, POLL_MS, MINUTE_MS);
  if (state.status === 'awaiting_giver') return now + clamp(ageMs / 4, 15 * SECOND_MS, HOUR_MS);
  return ageMs > FOLLOW_CLOSED_FOR_MS ? undefined : now + clamp(ageMs / 4, POLL_MS, DAY_MS);
}

export function withAnswer(gift: OutboxGift, state: GiftState, now: number): Partial<OutboxGift> {
  const { reference, total_minor, currency, attempt } = state;
  // If it was tried again from another device, neither our tap nor our method is that attempt's.
  const overtaken = attempt > gift.attempt;
  return {
    state,
    reference,
    attempt,
    ...(overtaken && { tappedAt: 0, method: undefined }),
    summary: state.gift ? { ...state.gift, total_minor, currency } : gift.summary,
    hidden: gift.hidden && !wasPaid(state.status),
    answeredAt: now,
    dialled: undefined,
    wish: undefined,
    failure: undefined,
    failures: 0,
    notBefore: undefined,
    dueAt: nextPollAt(gift, state, now),
  };
}

/** A 401 or 403 is about the session and not the request, so the request stays queued. */
export function isFinal(failure: Failure): boolean {
  return failure.kind === 'refused' && failure.status !== 401 && failure.status !== 403;
}

/** When to try again after no answer. A whole hall must not retry in step. */
export function backOff(
  entry: Pick<Sendable, 'failures'>,
  { code, ...rest }: Failure,
  now: number,
  longestMs = MINUTE_MS,
): Partial<Sendable> {
  const failures = entry.failures + 1;
  const retryAfterMs = rest.kind === 'unanswered' ? rest.retryAfterMs : undefined;
  const waitMs = Math.min(SECOND_MS * 2 ** (failures - 1), longestMs) * (0.75 + Math.random() / 2);
  const notBefore = retryAfterMs && now + Math.min(retryAfterMs, HOUR_MS);
  return {
    failure: { kind: 'unanswered', code },
    failures,
    notBefore,
    dueAt: Math.max(now + waitMs, notBefore ?? 0),
  };
}

export function withFailure(gift: OutboxGift, failure: Failure, now: number): Partial<OutboxGift> {
  // While the giver is watching, tries stay close together.
  if (!isFinal(failure))
    return backOff(gift, failure, now, isFreshTap(gift, now) ? 5 * SECOND_MS : MINUTE_MS);
  // The server has lost it, as after a restore, and this phone still has all of it.
  if (failure.code === 'gift_not_found' && gift.terms && gift.method && !gift.wish && isOpen(gift))
    return { wish: 'pay', dueAt: now };
  // A gift that the server does have is looked at again, after the giver has read the refusal.
  const known = gift.state !== undefined && failure.code !== 'gift_not_found';
  const waitMs = failure.code === 'payment_in_progress' ? 0 : MINUTE_MS;
  const attempt = gift.state?.attempt ?? gift.attempt;
  return {
    failure,
    failures: gift.failures + 1,
    attempt,
    wish: undefined,
    dueAt: known ? now + waitMs : undefined,
  };
}
