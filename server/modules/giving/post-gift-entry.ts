import type { LocalContext } from '../../context.ts';
import { postEntry, type Entry } from '../ledger/post-entry.ts';
import type { WholeGift } from './gift-store.ts';

/** Every entry about a gift carries the gift's own day and place, however much later it is made. */
export function postGiftEntry(
  tx: LocalContext,
  { gift, church }: WholeGift,
  entry: Pick<Entry, 'source' | 'kind' | 'lines' | 'postedAt' | 'postedDay'>,
): Promise<void> {
  const { id, personId, churchId, districtId, areaId, hqId, currency, method, giftDay } = gift;
  return postEntry(tx, {
    ...entry,
    subjectId: id,
    personId,
    place: { churchId, districtId, areaId, hqId },
    timeZone: church.timeZone,
    currency,
    method,
    giftDay,
  });
}
