import { and, eq, gte, like } from 'drizzle-orm';
import {
  listOwnTransactions,
  type GiftFilters,
  type Transaction,
} from '#common/giving/api/member.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { withinDays } from '#server/platform/lists/filters.ts';
import { countRows, readOne, readPage, type Listing } from '#server/platform/lists/listing.ts';
import { onlyWhere } from '#server/platform/lists/prefetch-ids.ts';
import type { Principal } from '#server/platform/principal.ts';
import { filterGifts, inNote, orderGifts, searchGifts } from '../core/filter-gifts.ts';
import { visibleTo } from '../core/gift-visibility.ts';
import { givenMinorOf, loadGifts, type LoadedGift } from '../core/load-gifts.ts';
import { showListedGift } from '../core/show-gift.ts';
import { gifts } from '../core/tables/gifts.ts';

/** A transaction that began before an answer was read can commit after it, with an earlier time. */
const SETTLE_MS = 2 * MINUTE_MS;

/** Who is looking at their own giving. */
type Viewer = Pick<Principal, 'personId' | 'user'>;

/** Of a gift that is only credited to them, a member sees nothing about its payer. */
function asSeenBy(loaded: LoadedGift, accountId: string): LoadedGift {
  const { gift, method } = loaded;
  if (gift.ownerId === accountId) return loaded;
  const bare = { ...gift, note: null, planId: null, ownerId: null };
  return { ...loaded, gift: bare, attempt: null, method: { kind: method.kind } };
}

export function ownGifts(
  db: Db,
  { personId, user }: Viewer,
  filters: GiftFilters = { sort: '-date' },
  changedSince?: string,
): Listing<LoadedGift> {
  const { q } = filters;
  const own = eq(gifts.ownerId, user._id);
  return {
    table: gifts,
    scope: visibleTo(personId),
    filter: and(
      withinDays(gifts.giftDay, filters),
      filterGifts(filters),
      changedSince === undefined ? undefined : gte(gifts.changedAt, new Date(changedSince)),
    ),
    search: q
      ? searchGifts(db, q, {
          word: (pattern) => and(like(foldedText(gifts.note), pattern), own),
          indexed: async () => [onlyWhere(await inNote(db, q), own)],
        })
      : undefined,
    order: orderGifts(filters, [gifts.createdAt]),
    load: async (ids) => (await loadGifts(db, ids)).map((each) => asSeenBy(each, user._id)),
  };
}

export function showOwnGift(loaded: LoadedGift): Transaction {
  const { gift, attempt, method } = loaded;
  return {
    ...showListedGift(loaded),
    given_minor: givenMinorOf(loaded),
    method: {
      ...method,
      phone: (attempt?.byOwner && attempt.phone) || undefined,
      card_id: attempt?.savedCardId ?? undefined,
    },
    note: gift.note ?? undefined,
    made_elsewhere: gift.ownerId === null || undefined,
    recurring_id: gift.planId ?? undefined,
  };
}

export async function listOwnGifts(
  { db, clock }: LocalContext,
  viewer: Viewer,
  query: ParsedInput<typeof listOwnTransactions>['query'],
): Promise<CallOutput<typeof listOwnTransactions>> {
  const asOf = addMs(clock.now(), -SETTLE_MS);
  const page = await readPage(db, ownGifts(db, viewer, query, query.changed_since), query);
  const held = await countRows(db, ownGifts(db, viewer));
  return { ...page, data: page.data.map(showOwnGift), as_of: asOf.toISOString(), held };
}

export async function getOwnGift(db: Db, viewer: Viewer, id: string): Promise<LoadedGift> {
  const loaded = await readOne(db, ownGifts(db, viewer), id);
  if (!loaded) throw new ApiError('gift_not_found', { field: 'id' });
  return loaded;
}
