import { SECOND_MS } from '#common/platform/durations.ts';
import type { OutboxGift } from './database.ts';
import { giftCall, WAIT_SECONDS, type GiftCall } from './gift-call.ts';
import { changeGift } from './outbox.ts';
import { request } from './request.ts';
import { POLL_MS, progressToHold, withAnswer, withFailure } from './send-rules.ts';

const HELD_MS = WAIT_SECONDS.forChange * SECOND_MS;
/** If the page that holds the request is closed, another asks after this. */
const LEASE_MS = 2 * HELD_MS;

const held = new Map<number, AbortController>();

/** False once there has been a tap, or an answer to another request. */
function isUnchanged(current: OutboxGift, asked: OutboxGift): boolean {
  return current.revision === asked.revision && current.answeredAt === asked.answeredAt;
}

async function awaitNews(gift: OutboxGift, seen: string, signal: AbortSignal): Promise<void> {
  const askedAt = Date.now();
  const options = { owner: gift.owner, signal, heldMs: HELD_MS };
  const outcome = await request<GiftCall>(giftCall(gift, 'verify', false, seen), options);
  if (signal.aborted) return;
  held.delete(gift.key);
  await changeGift(gift.key, (current) => {
    if (!isUnchanged(current, gift)) return undefined;
    const now = Date.now();
    if (outcome.kind !== 'ok') return withFailure(current, outcome, now);
    const changes = withAnswer(current, outcome.data, now);
    const goesOn = progressToHold({ ...current, ...changes }, now) !== undefined;
    return goesOn ? { ...changes, dueAt: askedAt + POLL_MS } : changes;
  });
}

/** Opens a status check that the server answers when it has news. The sender goes on without waiting for it. */
export async function holdStatusCheck(gift: OutboxGift, seen: string): Promise<void> {
  const leased = await changeGift(gift.key, (current) =>
    isUnchanged(current, gift) ? { dueAt: Date.now() + LEASE_MS } : undefined,
  );
  if (!leased) return;
  const check = new AbortController();
  held.get(gift.key)?.abort();
  held.set(gift.key, check);
  // If its answer cannot be stored, the lease runs out and it is asked again.
  awaitNews(gift, seen, check.signal).catch(() => undefined);
}
