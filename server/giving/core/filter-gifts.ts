import { and, eq, isNotNull, like, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { GiftFilters } from '#common/giving/api/member.ts';
import { referenceStart } from '#common/payments/references.ts';
import { CURRENCY_CODES } from '#common/platform/money/currencies.ts';
import { parseAmount } from '#common/platform/money/parse-amount.ts';
import { atMatchingChurches, atChurchNamed } from '#server/churches/core/search-churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import { beginsWith, matchesWordPrefixes, foldedText } from '#server/platform/db/text-search.ts';
import { equals, matchEveryWord } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing, type Search } from '#server/platform/lists/listing.ts';
import { prefetchMatchingIds } from '#server/platform/lists/prefetch-ids.ts';
import type { LoadedGift } from './load-gifts.ts';
import { gifts } from './tables/gifts.ts';

const TOTAL_MINOR = sql`(${gifts.givingMinor} + ${gifts.coveredFeeMinor})`;
const TYPE_NAMES = foldedText(
  sql`(select string_agg(value, ' ') from jsonb_each_text(${offeringTypes.names}))`,
);

/** Its count, or its week of a paper book, was undone. */
export const IS_REVERSED = sql`(${gifts.sheetId} is not null and ${gifts.status} = 'refunded')`;

function hasLine(ofType: SQL): SQL {
  return sql`exists (select from gift_lines l where l.gift_id = ${gifts.id} and l.offering_type_id ${ofType})`;
}

function ofAmount(q: string): SQL | undefined {
  const readings = CURRENCY_CODES.flatMap((currency) => {
    const read = parseAmount(q, currency);
    if (read.kind !== 'amount') return [];
    const lessFee = and(eq(gifts.givingMinor, read.amountMinor), sql`${gifts.coveredFeeMinor} > 0`);
    return and(eq(gifts.currency, currency), or(eq(TOTAL_MINOR, read.amountMinor), lessFee));
  });
  return or(...readings);
}

/** What else the caller may see of a gift, such as its note. */
export interface ExtraSearch {
  word(pattern: string): SQL | undefined;
  indexed: Search['indexed'];
}

export function searchGifts(db: Db, q: string, alsoIn: ExtraSearch): Search {
  const byAmount = ofAmount(q);
  const start = referenceStart(q);
  const byReference = start === undefined ? undefined : beginsWith(gifts.reference, start);
  const typesWhere = (named: SQL | undefined): SQL =>
    sql`(select id from ${offeringTypes} where ${named})`;
  return {
    anywhere: or(
      byAmount,
      byReference,
      matchEveryWord(q, (pattern) => {
        const types = typesWhere(like(TYPE_NAMES, pattern));
        // Most words name no type, and then no gift's lines are read.
        return or(
          atChurchNamed(gifts.churchId, pattern),
          and(sql`exists ${types}`, hasLine(sql`= any(array${types}) offset 0`)),
          alsoIn.word(pattern),
        );
      }),
    ),
    async indexed() {
      const [types, ofThatAmount, ofThatReference, atChurches, others] = await Promise.all([
        queryRows<{ id: string }>(
          db,
          typesWhere(matchEveryWord(q, (pattern) => like(TYPE_NAMES, pattern))),
        ),
        prefetchMatchingIds(db, gifts, byAmount),
        prefetchMatchingIds(db, gifts, byReference),
        atMatchingChurches(db, gifts.churchId, q),
        alsoIn.indexed(),
      ]);
      const ofTypes = types.length > 0 ? hasLine(sql`in ${idsOf(types)}`) : undefined;
      return [ofThatAmount, ofThatReference, atChurches, ofTypes, ...others];
    },
  };
}

export function inNote(db: Db, q: string): Promise<SQL | undefined> {
  return prefetchMatchingIds(
    db,
    gifts,
    and(isNotNull(gifts.note), matchesWordPrefixes(foldedText(gifts.note), q)),
  );
}

function ofStatus(status: GiftFilters['status']): SQL | undefined {
  const wentBack = sql`${gifts.id} in (select subject_id from ledger_entries where kind = 'gift_refund')`;
  if (status === 'partly_refunded') return and(eq(gifts.status, 'success'), wentBack);
  return status === 'refunded' ? wentBack : equals(gifts.status, status);
}

/** The filters that every list of gifts has, but for its days and its search. */
export function filterGifts(filters: GiftFilters): SQL | undefined {
  const { status, offering_type_id: typeId, recurring_id: planId } = filters;
  return and(
    ofStatus(status),
    equals(gifts.planId, planId),
    typeId === undefined ? undefined : hasLine(sql`= ${typeId}`),
  );
}

/** `byDate` is how the list dates a gift. */
export function orderGifts(
  { sort }: GiftFilters,
  byDate: PgColumn[],
): Listing<LoadedGift>['order'] {
  return sortOrder(sort, { amount: TOTAL_MINOR, date: byDate });
}
