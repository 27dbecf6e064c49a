import type { GiverProof } from '#common/api/gift-access.ts';
import type { LocalContext } from '../../context.ts';
import { findRow } from '../../db/one-row.ts';
import { isLinkSecret } from '../../gift-links.ts';
import type { Caller } from '../../http/route.ts';
import { gifts } from './tables.ts';

/**
 * A reference only names a gift: staff have them all. Its giver has the secret in its link, or the
 * account that made it, or, as a guest, the id that their device made.
 */
export async function isGiver(
  { db, config }: LocalContext,
  typedReference: string,
  { secret, gift_id: deviceGiftId }: GiverProof,
  { principal }: Caller,
): Promise<boolean> {
  const reference = typedReference.toUpperCase();
  if (secret !== undefined && isLinkSecret(config, reference, secret)) return true;
  if (deviceGiftId === undefined && !principal) return false;
  const gift = await findRow(db, gifts, gifts.reference, reference);
  if (!gift) return false;
  return gift.accountId === null
    ? gift.deviceGiftId === deviceGiftId
    : gift.accountId === principal?.user._id;
}
