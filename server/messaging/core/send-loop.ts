import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import type { Context } from '#server/platform/context.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import type { Delivery } from '#server/providers/senders.ts';
import { FIRST_CHECK_MS } from './sms-reports.ts';

/** A sweep is kept short, since a shutdown waits for it. */
export const SWEEP_SIZE = 200;
export const SENDS_AT_ONCE = 4;
const FIRST_WAIT_MS = 15 * SECOND_MS;
const MOST_REFUSALS = 3;

/** What follows from one try. `refusals` counts those that were held against the recipient. */
export type Outcome =
  | { kind: 'sent'; providerId: string; checkAt: Date }
  | { kind: 'unconfirmed' | 'given_up' | 'retry'; problem: string; refusals: number };

/** Where single messages and a broadcast's recipients differ. */
export interface SendQueue<Item extends { refusals: number }> {
  /** Marks the next one before the provider is called, so that no restart or other process sends it again. */
  take(): Promise<Item | 'skipped' | 'stop'>;
  send(item: Item): Promise<Delivery>;
  /** Whether it is too late to try again. */
  hasExpired?(item: Item): boolean;
  /** Whether a refusal that may be the recipient's or our account's counts against the recipient. */
  blamesRecipient(item: Item): Promise<boolean> | boolean;
  record(item: Item, outcome: Outcome): Promise<void>;
}

/** The wait after so many failures in a row. It doubles each time. */
export function backOffMs(failures: number, longestMs: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), longestMs);
}

async function outcomeOf<Item extends { refusals: number }>(
  { clock }: Context,
  queue: SendQueue<Item>,
  item: Item,
  delivery: Delivery,
): Promise<Outcome> {
  if (delivery.kind === 'sent') return { ...delivery, checkAt: addMs(clock.now(), FIRST_CHECK_MS) };
  const failure = { problem: delivery.cause, refusals: item.refusals };
  if (delivery.kind === 'unconfirmed') return { ...failure, kind: 'unconfirmed' };
  if (delivery.kind === 'rejected' || queue.hasExpired?.(item))
    return { ...failure, kind: 'given_up' };
  if (!delivery.mayBeRecipient || !(await queue.blamesRecipient(item)))
    return { ...failure, kind: 'retry' };
  const refusals = item.refusals + 1;
  return { ...failure, refusals, kind: refusals < MOST_REFUSALS ? 'retry' : 'given_up' };
}

/** Tries the next in a queue, and says whether to go on. */
export async function sendNext<Item extends { refusals: number }>(
  ctx: Context,
  queue: SendQueue<Item>,
): Promise<boolean> {
  const item = await queue.take();
  if (typeof item === 'string') return item === 'skipped';
  await queue.record(item, await outcomeOf(ctx, queue, item, await queue.send(item)));
  return true;
}

/** Tries up to `most` of a queue, a few at a time, until it says to stop. */
export async function sendMany<Item extends { refusals: number }>(
  ctx: Context,
  queue: SendQueue<Item>,
  most: number,
  atOnce = SENDS_AT_ONCE,
): Promise<void> {
  let stopped = false;
  await eachAtMost(atOnce, Array.from({ length: most }), ctx.log, async () => {
    if (!stopped && !(await sendNext(ctx, queue))) stopped = true;
  });
}
