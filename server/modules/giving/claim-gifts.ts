import { and, eq, inArray, or } from 'drizzle-orm';
import { inTransaction, type LocalContext } from '../../context.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { people } from '../people/tables.ts';
import { updateGift } from './gift-store.ts';
import { gifts } from './tables.ts';

/**
 * Makes guests' paid gifts the caller's. Holding a gift's id is the proof, since only the device
 * that made it has that. An id that is unknown or someone else's is passed over without a word.
 */
export function claimGuestGifts(
  ctx: LocalContext,
  deviceGiftIds: string[],
  { principal, address }: SignedInCaller,
): Promise<{ claimed: string[] }> {
  const { personId } = principal;
  return inTransaction(ctx, async (tx) => {
    const found = await tx.db
      .select({ gift: gifts })
      .from(gifts)
      .innerJoin(people, eq(people.id, gifts.personId))
      .where(
        and(
          inArray(gifts.deviceGiftId, deviceGiftIds),
          inArray(gifts.status, ['success', 'refunded']),
          or(eq(people.kind, 'guest'), eq(people.id, personId)),
        ),
      )
      .orderBy(gifts.id)
      .for('no key update', { of: gifts });
    for (const { gift } of found) {
      if (gift.personId === personId) continue;
      await tx.db
        .update(people)
        .set({ mergedIntoId: personId })
        .where(eq(people.id, gift.personId));
      await updateGift(tx, gift.id, { personId });
      const change = { before: { person_id: gift.personId }, after: { person_id: personId } };
      await recordAudit(tx, {
        action: 'gift.claimed',
        subjectId: gift.id,
        churchId: gift.churchId,
        personId,
        address,
        ...change,
      });
    }
    await announce(tx, 'giving', principal.user._id);
    return { claimed: found.map(({ gift }) => gift.deviceGiftId) };
  });
}
