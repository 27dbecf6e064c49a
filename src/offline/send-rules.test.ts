import { describe, expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { outboxRequestFor, isDue, isFreshTap, withAnswer, withFailure } from './send-rules.ts';

const TAP = 1_800_000_000_000;
const gift = (changes = {}) => ({
  terms: {},
  method: {},
  attempt: 1,
  failures: 0,
  createdAt: TAP,
  tappedAt: TAP,
  ...changes,
});
const state = (status, next_step, changes = {}) => ({
  status,
  next_step,
  attempt: 1,
  gift: {},
  ...changes,
});
const resting = state('awaiting_giver', 'start_payment');

test('a tap is fresh for 60 seconds, and not if the clock was put back', () => {
  const fresh = [-1, 0, 60_000, 60_001].map((afterMs) => isFreshTap(gift(), TAP + afterMs));
  expect(fresh).toEqual([false, true, true, false]);
});

test.each([
  ['an unsent gift goes, giver or no giver', { wish: 'pay' }, false, 'pay'],
  ['a cancel goes before all else', { wish: 'cancel', state: resting }, true, 'cancel'],
  ['a resting gift is started for a giver who is there', { state: resting }, true, 'pay'],
  ['a resting gift is only watched otherwise', { state: resting }, false, 'verify'],
  [
    "a link's gift is never paid in the giver's absence",
    { terms: undefined, wish: 'pay', state: resting },
    false,
    'verify',
  ],
  [
    'a failed gift is not retried by itself',
    { state: state('failed', 'try_again') },
    true,
    'verify',
  ],
  [
    'a refused start is not repeated',
    { state: resting, failure: { kind: 'refused' } },
    true,
    'verify',
  ],
])('%s', (_name, changes, present, outboxRequest) => {
  expect(outboxRequestFor(gift(changes), present)).toBe(outboxRequest);
});

test('a clock that was put back does not put off what is due', () => {
  const waiting = gift({ changedAt: TAP, dueAt: TAP + SECOND_MS, notBefore: TAP + SECOND_MS });
  expect([isDue(waiting, TAP, true), isDue(waiting, TAP - DAY_MS, false)]).toEqual([false, true]);
});

describe('after an answer', () => {
  test('a paid gift is left alone, and a failed one is watched for a week', () => {
    const failed = state('failed', 'try_again');
    expect(withAnswer(gift(), state('success', null), TAP).dueAt).toBeUndefined();
    expect(withAnswer(gift(), failed, TAP + 6 * DAY_MS).dueAt).toBe(TAP + 7 * DAY_MS);
    expect(withAnswer(gift(), failed, TAP + 8 * DAY_MS).dueAt).toBeUndefined();
  });

  test('a busy gateway is given the time that it asked for', () => {
    const busy = { ...resting, reason: 'gateway_busy', retry_after_seconds: 30 };
    expect(withAnswer(gift(), busy, TAP).dueAt).toBe(TAP + 30 * SECOND_MS);
  });

  test('an attempt that another device made is not started by a tap made here', () => {
    const after = { ...gift(), ...withAnswer(gift(), { ...resting, attempt: 2 }, TAP) };
    expect([after.attempt, after.method, isFreshTap(after, TAP)]).toEqual([2, undefined, false]);
  });
});

describe('after a failure', () => {
  const unanswered = (failures, failure = {}) => ({
    ...gift({ wish: 'pay' }),
    ...withFailure(
      gift({ wish: 'pay', failures }),
      { kind: 'unanswered', ...failure },
      TAP + DAY_MS,
    ),
  });
  const waitOf = (entry) => entry.dueAt - TAP - DAY_MS;

  test('no answer keeps the gift for ever, and backs off to about a minute', () => {
    expect(unanswered(5000).wish).toBe('pay');
    expect(waitOf(unanswered(0))).toBeLessThan(2 * SECOND_MS);
    expect(waitOf(unanswered(5000))).toBeGreaterThanOrEqual(0.75 * MINUTE_MS);
    expect(waitOf(unanswered(5000))).toBeLessThanOrEqual(1.25 * MINUTE_MS);
  });

  test('Retry-After is kept to', () => {
    expect(waitOf(unanswered(0, { retryAfterMs: 10 * MINUTE_MS }))).toBe(10 * MINUTE_MS);
  });

  test('a refusal is not sent again, and a refused retry goes back to the attempt that stands', () => {
    const refusal = { kind: 'refused', code: 'payment_in_progress' };
    expect(withFailure(gift({ wish: 'pay' }), refusal, TAP)).toMatchObject({
      wish: undefined,
      dueAt: undefined,
    });
    expect(withFailure(gift({ attempt: 2, state: resting }), refusal, TAP)).toMatchObject({
      attempt: 1,
      dueAt: TAP,
    });
  });
});

test('an open gift that the server has lost is sent again, unless only its link is here', () => {
  const lost = { kind: 'refused', code: 'gift_not_found', status: 404 };
  expect(withFailure(gift({ state: resting }), lost, TAP)).toMatchObject({ wish: 'pay' });
  expect(withFailure(gift({ state: resting, terms: undefined }), lost, TAP).wish).toBeUndefined();
});
