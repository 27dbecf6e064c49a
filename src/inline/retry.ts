import { SECOND_MS } from '#common/platform/durations.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { backOff } from '#src/offline/send-rules.ts';

const LONGEST_WAIT_MS = 10 * SECOND_MS;

export function sleep(waitMs: number): Promise<unknown> {
  return new Promise((resolve) => setTimeout(resolve, waitMs));
}

/** Waits as the outbox's sender does, after that many failures before this one. */
export function waitToRetry(
  failures: number,
  failure: Failure = { kind: 'unanswered' },
): Promise<unknown> {
  return sleep(backOff({ failures }, failure, 0, LONGEST_WAIT_MS).dueAt ?? 0);
}
