import { and, eq, inArray, isNull, or } from 'drizzle-orm';
import type { claimGifts } from '#common/giving/api/member.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { updateGuest } from '#server/members/core/people.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { changeSiblings } from '../core/change-gifts.ts';
import { creditAsGiven, NO_CREDIT, type Credit } from '../core/credit-gift.ts';
import { updateGift } from '../core/gift-store.ts';
import { accountsLinkedTo, refreshVisibility } from '../core/gift-visibility.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';

/** The payer's word outweighs a mistyped number or a remembered wallet, but not what staff said of this very gift. One that they made for someone else stays that person's. */
async function creditOnClaim(
  tx: LocalContext,
  gift: Gift,
  personId: string,
): Promise<Partial<Credit>> {
  if (gift.givenFor !== null || (gift.creditedBy === 'staff' && gift.entryId !== null)) return {};
  const own = await creditAsGiven(tx.db, { ...gift, memberNumber: null }, personId);
  if (own.entryId !== null) return own.entryId === gift.entryId ? {} : own;
  // An entry with no account may be the claimant's own.
  const others = await accountsLinkedTo(tx, gift.entryId === null ? [] : [gift.entryId]);
  return others.length > 0 ? NO_CREDIT : {};
}

async function claim(
  tx: LocalContext,
  gift: Gift,
  { principal, address }: SignedInCaller,
): Promise<void> {
  const { personId, user } = principal;
  const { id, churchId, entryId: wasId } = gift;
  await updateGuest(tx.db, gift.personId, { mergedIntoId: personId });
  const credit = await creditOnClaim(tx, gift, personId);
  const { entryId } = await updateGift(tx, id, { ...credit, personId, ownerId: user._id });
  await changeSiblings(tx, gift, { personId });
  if (wasId !== null && wasId !== entryId)
    await refreshVisibility(tx, await accountsLinkedTo(tx, [wasId]));
  await publishToChurches(tx, [churchId]);
  await recordAudit(tx, {
    action: 'gift.claimed',
    subjectId: id,
    churchId,
    personId,
    address,
    before: { person_id: gift.personId },
    after: { person_id: personId, credit_changed: wasId !== entryId },
  });
}

/**
 * Makes guests' paid gifts the caller's. Holding a gift's id is the proof, since only the device
 * that made it has that. An id that is unknown, or that another account made, is passed over.
 */
export function claimGuestGifts(
  ctx: LocalContext,
  deviceGiftIds: string[],
  caller: SignedInCaller,
): Promise<CallOutput<typeof claimGifts>> {
  const { personId, user } = caller.principal;
  return inTransaction(ctx, async (tx) => {
    // Entries before gifts, as a merge takes them.
    await tx.db
      .select()
      .from(rollEntries)
      .where(eq(rollEntries.personId, personId))
      .for('key share');
    const found = await tx.db
      .select()
      .from(gifts)
      .where(
        and(
          inArray(gifts.deviceGiftId, deviceGiftIds),
          inArray(gifts.status, ['success', 'refunded']),
          or(isNull(gifts.accountId), eq(gifts.accountId, user._id)),
        ),
      )
      .orderBy(gifts.id)
      .for('no key update');
    const [claimed, taken]: [string[], string[]] = [[], []];
    for (const gift of found) {
      if (gift.ownerId === null) await claim(tx, gift, caller);
      ((gift.ownerId ?? user._id) === user._id ? claimed : taken).push(gift.deviceGiftId);
    }
    await publishChange(tx, 'giving', user._id);
    return { claimed, taken };
  });
}
