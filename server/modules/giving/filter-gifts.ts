import { and, eq, like, or, sql, type SQL } from 'drizzle-orm';
import type { GiftFilters } from '#common/api/member.ts';
import { REFERENCE_PART } from '#common/gifts.ts';
import { CURRENCY_CODES } from '#common/money/currencies.ts';
import { parseAmount } from '#common/money/parse-amount.ts';
import { equals, everyWord, folded } from '../../lists/filters.ts';
import type { Listing } from '../../lists/listing.ts';
import type { LoadedGift } from './load-gifts.ts';
import { gifts } from './tables.ts';

const TOTAL_MINOR = sql`(${gifts.givingMinor} + ${gifts.coveredFeeMinor})`;

function hasLine(condition: SQL): SQL {
  return sql`exists (select from gift_lines l join offering_types t on t.id = l.offering_type_id
                     where l.gift_id = ${gifts.id} and ${condition})`;
}

function ofAmount(q: string): SQL | undefined {
  const readings = CURRENCY_CODES.flatMap((currency) => {
    const read = parseAmount(q, currency);
    if (read.kind !== 'amount') return [];
    return and(
      eq(gifts.currency, currency),
      or(eq(gifts.givingMinor, read.amountMinor), eq(TOTAL_MINOR, read.amountMinor)),
    );
  });
  return or(...readings);
}

/** `alsoIn` matches a word against whatever else the caller may see, such as a note. */
function matching(q: string, alsoIn: (pattern: string) => SQL | undefined): SQL | undefined {
  const typeNames = sql`(select string_agg(value, ' ') from jsonb_each_text(t.names))`;
  return or(
    ofAmount(q),
    REFERENCE_PART.test(q) ? like(gifts.reference, `${q.toUpperCase()}%`) : undefined,
    everyWord(q, (pattern) =>
      or(
        sql`${gifts.churchId} in (select id from churches where search_text like ${pattern})`,
        hasLine(like(folded(typeNames), pattern)),
        alsoIn(pattern),
      ),
    ),
  );
}

/** The filters that every list of gifts has, but for its days. */
export function filterGifts(
  filters: GiftFilters,
  alsoIn: (pattern: string) => SQL | undefined,
): SQL | undefined {
  const { q, status, offering_type_id: typeId, recurring_id: planId } = filters;
  return and(
    equals(gifts.status, status),
    equals(gifts.planId, planId),
    typeId === undefined ? undefined : hasLine(sql`t.id = ${typeId}`),
    q ? matching(q, alsoIn) : undefined,
  );
}

export function orderGifts({ sort }: GiftFilters): Listing<LoadedGift>['order'] {
  return {
    key: sort.endsWith('amount') ? TOTAL_MINOR : gifts.createdAt,
    descending: sort.startsWith('-'),
  };
}
