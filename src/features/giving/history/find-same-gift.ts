import type { Transaction } from '#common/giving/api/member.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import type { NewGift } from '#src/offline/database.ts';
import { listGifts } from '#src/offline/outbox.ts';
import { isAlike } from '#src/offline/send-rules.ts';
import { findSameGift, type SameGift } from '../give/same-gift-dialog.tsx';

/** A saved card asks for no PIN, so this is the only chance to notice a gift that is made twice. */
const JUST_GIVEN_MS = 30 * MINUTE_MS;

/** Also looks at the member's gifts from other devices, and for a saved card at those just paid. */
export async function findSameMemberGift(
  gift: NewGift,
  rows: Transaction[],
): Promise<SameGift | undefined> {
  const open = await findSameGift(gift);
  if (open) return open;
  const followed = await listGifts();
  const unfollowed = rows.filter(
    (row) => isAlike(row, gift) && !followed.some(({ reference }) => reference === row.reference),
  );
  const elsewhere = unfollowed.find(
    ({ status }) => status === 'pending' || status === 'awaiting_giver',
  );
  if (elsewhere) return { path: `/give/${elsewhere.reference}` };
  if (gift.method.kind !== 'saved_card') return undefined;

  const isRecent = (instant?: string): boolean =>
    instant !== undefined && Math.abs(Date.now() - Date.parse(instant)) < JUST_GIVEN_MS;
  const here = followed.find(
    ({ state, summary, terms }) =>
      isAlike(summary, gift) &&
      terms?.gift_id !== gift.terms.gift_id &&
      isRecent(state?.gift?.received_at),
  );
  if (here) return { path: `/gifts/${here.key}`, paid: true };
  const there = unfollowed.find((row) => isRecent(row.received_at));
  return there && { path: `/give/${there.reference}`, paid: true };
}
