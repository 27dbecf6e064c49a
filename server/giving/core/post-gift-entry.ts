import { postEntry, type Entry } from '#server/books/core/post-entry.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { GiftWithLines } from './gift-store.ts';

type OwnFacts = Pick<Entry, 'source' | 'kind' | 'lines' | 'postedAt' | 'postedDay'> & {
  personId?: string;
};

/** Every entry about a gift carries the gift's own day and place, however much later it is made. */
export function giftEntry({ gift, church }: GiftWithLines, entry: OwnFacts): Entry {
  const { id, personId, churchId, districtId, areaId, hqId, currency, method, giftDay } = gift;
  return {
    personId,
    ...entry,
    subjectId: id,
    place: { churchId, districtId, areaId, hqId },
    timeZone: church.timeZone,
    currency,
    method,
    giftDay,
  };
}

export function postGiftEntry(
  tx: LocalContext,
  whole: GiftWithLines,
  entry: OwnFacts,
): Promise<void> {
  return postEntry(tx, giftEntry(whole, entry));
}
