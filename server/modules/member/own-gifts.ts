import { and, eq, gte, isNotNull, like, or, sql } from 'drizzle-orm';
import type { CallOutput, ParsedInput } from '#common/api/call.ts';
import { listOwnTransactions, type GiftFilters, type Transaction } from '#common/api/member.ts';
import { addMs, MINUTE_MS } from '#common/durations.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { folded } from '../../db/words.ts';
import { onlyWhere } from '../../lists/among.ts';
import { withinDays } from '../../lists/filters.ts';
import { countRows, readOne, readPage, type Listing } from '../../lists/listing.ts';
import { showChurch } from '../giving/describe-gift.ts';
import { filterGifts, inNote, orderGifts, searchGifts } from '../giving/filter-gifts.ts';
import { givenMinorOf, loadGifts, type LoadedGift } from '../giving/load-gifts.ts';
import { gifts } from '../giving/tables.ts';

/** A transaction that began before an answer was read can commit after it, with an earlier time. */
const SETTLE_MS = 2 * MINUTE_MS;

/** Made or claimed by the member, and not by someone else under their number, whose note and wallet are not theirs to see. */
const IS_OWN = sql`(${gifts.accountId} is not null
  or ${gifts.personId} <> (select person_id from payments where payments.id = ${gifts.id}))`;

export function isOwn({ gift, payment }: LoadedGift): boolean {
  return gift.accountId !== null || (payment !== null && gift.personId !== payment.personId);
}

export function ownGifts(
  db: Db,
  personId: string,
  filters: GiftFilters = { sort: '-date' },
  changedSince?: string,
): Listing<LoadedGift> {
  const { q } = filters;
  return {
    table: gifts,
    // Anyone can type a member's number, and must not be able to put a request to pay before them.
    scope: and(
      eq(gifts.personId, personId),
      or(isNotNull(gifts.accountId), isNotNull(gifts.receivedAt)),
    ),
    filter: and(
      withinDays(gifts.giftDay, filters),
      filterGifts(filters),
      changedSince === undefined ? undefined : gte(gifts.changedAt, new Date(changedSince)),
    ),
    search: q
      ? searchGifts(db, q, {
          word: (pattern) => and(like(folded(gifts.note), pattern), IS_OWN),
          indexed: async () => [onlyWhere(await inNote(db, q), IS_OWN)],
        })
      : undefined,
    order: orderGifts(filters, [gifts.createdAt]),
    load: (ids) => loadGifts(db, ids),
  };
}

export function showOwnGift(loaded: LoadedGift): Transaction {
  const { gift, church, lines, payment, attempt, method } = loaded;

  return {
    _id: gift.id,
    reference: gift.reference,
    status: gift.status,
    total_minor: loaded.totalMinor,
    currency: gift.currency,
    given_minor: givenMinorOf(loaded),
    church: showChurch(church),
    lines: lines.map(({ offeringTypeId, names, amountMinor, refundedMinor }) => ({
      offering_type_id: offeringTypeId,
      names,
      amount_minor: amountMinor,
      refunded_minor: refundedMinor,
    })),
    covered_fee_minor: gift.coveredFeeMinor,
    refunded_minor: loaded.refundedMinor,
    method: {
      ...method,
      phone: (attempt?.byOwner && attempt.phone) || undefined,
      card_id: attempt?.savedCardId ?? undefined,
    },
    reason: payment?.reason ?? undefined,
    note: (isOwn(loaded) && gift.note) || undefined,
    anonymous: gift.anonymous,
    recurring_id: gift.planId ?? undefined,
    gift_day: gift.giftDay,
    created_at: gift.createdAt.toISOString(),
    received_at: gift.receivedAt?.toISOString(),
  };
}

export async function listOwnGifts(
  { db, clock }: LocalContext,
  personId: string,
  query: ParsedInput<typeof listOwnTransactions>['query'],
): Promise<CallOutput<typeof listOwnTransactions>> {
  const asOf = addMs(clock.now(), -SETTLE_MS);
  const page = await readPage(db, ownGifts(db, personId, query, query.changed_since), query);
  const held = await countRows(db, ownGifts(db, personId));
  return { ...page, data: page.data.map(showOwnGift), as_of: asOf.toISOString(), held };
}

export async function getOwnGift(db: Db, personId: string, id: string): Promise<LoadedGift> {
  const loaded = await readOne(db, ownGifts(db, personId), id);
  if (!loaded) throw new ApiError('gift_not_found', { field: 'id' });
  return loaded;
}
