import type { GiverProof } from '#common/giving/api/gift-access.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { isLinkSecret } from '#server/platform/gift-links.ts';
import type { Caller } from '#server/platform/principal.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';

/**
 * A reference only names a gift: staff have them all. Its giver has the secret in its link, or the
 * account that made it, or, as a guest, the id that their device made. Pass `known` if it has been read.
 */
export async function isGiver(
  { db, config }: LocalContext,
  typedReference: string,
  { secret, gift_id: deviceGiftId }: GiverProof,
  { principal }: Caller,
  known?: Gift,
): Promise<boolean> {
  const reference = typedReference.toUpperCase();
  if (secret !== undefined && isLinkSecret(config, reference, secret)) return true;
  if (deviceGiftId === undefined && !principal) return false;
  const gift = known ?? (await findRow(db, gifts, gifts.reference, reference));
  if (!gift) return false;
  return gift.accountId === null
    ? gift.deviceGiftId === deviceGiftId
    : gift.accountId === principal?.user._id;
}
