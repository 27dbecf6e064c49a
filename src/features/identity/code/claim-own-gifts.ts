import { claimGifts } from '#common/giving/api/member.ts';
import type { User } from '#common/identity/api/user.ts';
import { memberNumberKey } from '#common/members/roll.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { GUEST } from '#src/offline/current-session.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { changeGift, listGifts } from '#src/offline/outbox.ts';
import { payerOf } from './receipt-gift.ts';

interface Claimant {
  user: User;
  memberNumber?: string | null;
  /** The gift whose receipt they came from. */
  reference?: string;
}

/** A phone may be shared, and a wallet may pay in a relative's name. Home asks about any gift that is in doubt. */
export function isPlainlyTheirs(
  gift: OutboxGift,
  { user, memberNumber, reference }: Claimant,
): boolean {
  if (gift.owner !== GUEST || gift.notOf?.includes(user._id)) return false;
  const named = gift.terms?.giver?.member_number;
  if (named && memberNumberKey(named) !== memberNumberKey(memberNumber ?? '')) return false;
  return payerOf(gift) === user.phone || (reference !== undefined && gift.reference === reference);
}

/** Takes over the gifts that this device made as a guest. Any that this misses, Home offers. */
export async function claimOwnGifts(claimant: Claimant): Promise<void> {
  const own = (await listGifts())
    .filter((gift) => isPlainlyTheirs(gift, claimant))
    .flatMap(({ key, terms }) => (terms ? { key, id: terms.gift_id } : []))
    .slice(0, MAX_PAGE_SIZE);
  if (own.length === 0) return;
  const body = { gift_ids: own.map(({ id }) => id) };
  await runMutation({ call: claimGifts, body }, async ({ claimed }) => {
    for (const { key, id } of own)
      if (claimed.includes(id)) await changeGift(key, () => ({ owner: claimant.user._id }));
  });
}
