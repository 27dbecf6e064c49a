import type { GiftState, MethodInput } from '#common/giving/api/giving.ts';
import { currentOwner, GUEST } from './current-session.ts';
import {
  database,
  inOutbox,
  isGift,
  type NewGift,
  type OutboxGift,
  type Sendable,
} from './database.ts';
import { isLeftByMember, withAnswer } from './send-rules.ts';

/** A guest's gifts are the device's. A member's are hidden while they are signed out. */
export function isVisibleToUser({ owner }: Sendable): boolean {
  return owner === GUEST || owner === currentOwner();
}

export async function findGift(
  where: { reference: string } | { key: number },
): Promise<OutboxGift | undefined> {
  return (await database.get().outbox.where(where).toArray()).filter(isGift).find(isVisibleToUser);
}

function newEntry(): Omit<OutboxGift, 'key'> {
  const now = Date.now();
  const counts = { attempt: 1, revision: 0, failures: 0 };
  return {
    kind: 'gift',
    owner: currentOwner(),
    ...counts,
    createdAt: now,
    changedAt: now,
    tappedAt: 0,
    dueAt: now,
  };
}

/** Changes a gift as it is now, which may not be as the caller last saw it. */
export function changeGift(
  key: number,
  change: (gift: OutboxGift) => Partial<OutboxGift> | undefined,
): Promise<boolean> {
  return inOutbox(async (outbox) => {
    const gift = await outbox.get(key);
    if (!isGift(gift)) return false;
    const changes = change(gift);
    if (changes) await outbox.put({ ...gift, ...changes, changedAt: Date.now() });
    return changes !== undefined;
  });
}

/** A tap is sent at once, whatever wait was in force. */
function tapped(gift: OutboxGift, wish: OutboxGift['wish']): Partial<OutboxGift> {
  const fresh = { failure: undefined, failures: 0, notBefore: undefined };
  return { ...fresh, wish, revision: gift.revision + 1, dueAt: Date.now() };
}

/** Stores a gift before anything is sent. A second tap finds it there. Gives its key. */
export function queueGift(
  gift: NewGift & Partial<Pick<OutboxGift, 'owner' | 'tappedAt'>>,
): Promise<number> {
  return inOutbox(async (outbox) => {
    const known = await outbox.get({ 'terms.gift_id': gift.terms.gift_id });
    return known?.key ?? outbox.add({ ...newEntry(), tappedAt: Date.now(), ...gift, wish: 'pay' });
  });
}

/** For a gift that was sent before it was queued. */
export async function storeFirstAnswer(
  key: number,
  state: GiftState,
  checkoutOpened?: number,
): Promise<void> {
  const now = Date.now();
  await changeGift(key, (gift) =>
    gift.revision > 0 || gift.state
      ? undefined
      : // The answer may be days old, so it is checked at once.
        { ...withAnswer(gift, state, now), answeredAt: gift.tappedAt, dueAt: now, checkoutOpened },
  );
}

/** Starts following a gift that a link names, unless this device already has it. */
export function adoptGift(reference: string, secret?: string): Promise<number> {
  return inOutbox(async (outbox) => {
    const known = await outbox.where({ reference }).filter(isVisibleToUser).first();
    if (!isGift(known)) return outbox.add({ ...newEntry(), reference, secret });
    // It was seen by its reference alone. The secret, or the member's token, may show more.
    if (!known.terms && !known.state?.link_secret) {
      const again = { owner: currentOwner(), revision: known.revision + 1, dueAt: Date.now() };
      await outbox.put({ ...known, ...again, secret: secret ?? known.secret });
    }
    return known.key;
  });
}

/** The giver is here: start the attempt that is waiting. */
export async function payNow(key: number): Promise<void> {
  await changeGift(key, (gift) =>
    gift.wish === 'cancel' ? undefined : { ...tapped(gift, 'pay'), tappedAt: Date.now() },
  );
}

/** The only way that `attempt` rises. `after` is the attempt on the screen, so two taps are one. */
export async function tryAgain(key: number, after: number, method?: MethodInput): Promise<void> {
  await changeGift(key, (gift) => ({
    ...tapped(gift, 'pay'),
    attempt: after + 1,
    method: method ?? gift.method,
    tappedAt: Date.now(),
  }));
}

/** Queued like a gift, since the gift may have arrived without our hearing so. */
export async function cancelGift(key: number, { hidden = false } = {}): Promise<void> {
  await changeGift(key, (gift) => ({ ...tapped(gift, 'cancel'), tappedAt: 0, hidden }));
}

/** Has the sender fetch a gift's status now, as when its screen opens. */
export async function refreshGift(key: number): Promise<void> {
  await changeGift(key, ({ reference, wish }) =>
    reference !== undefined && !wish ? { dueAt: Date.now() } : undefined,
  );
}

/** Keeps an answer that did not come through the sender. */
export async function storeGiftState(key: number, state: GiftState): Promise<void> {
  await changeGift(key, (gift) =>
    gift.wish ? undefined : { ...withAnswer(gift, state, Date.now()), revision: gift.revision + 1 },
  );
}

/** Whether a signed-out member has a gift on this device that is unsent or was just sent. */
export async function hasSignedOutGift(): Promise<boolean> {
  const gifts = (await database.get().outbox.toArray()).filter(isGift);
  return currentOwner() === GUEST && gifts.some((gift) => isLeftByMember(gift, Date.now()));
}

/** Newest first. */
export async function listGifts(): Promise<OutboxGift[]> {
  const gifts = (await database.get().outbox.reverse().toArray()).filter(isGift);
  return gifts.filter(
    (gift) => isVisibleToUser(gift) && gift.summary !== undefined && !gift.hidden,
  );
}
