import { wasPaid } from '#common/payments/status.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { sum } from '#common/platform/money/split.ts';
import type { Transaction } from './api/member.ts';
import type { TitheCard, TithePart } from './api/tithe-card.ts';
import { monthAfter, spreadOverMonths } from './tithe-months.ts';

// The one rule for a tithe card. The app, the PDF and the SMS differ only in which gifts they may see.

export interface CardGift extends Pick<
  Transaction,
  '_id' | 'status' | 'currency' | 'gift_day' | 'tithe_months'
> {
  church: Pick<Transaction['church'], '_id' | 'name'>;
  method: Pick<Transaction['method'], 'kind'>;
  lines: Omit<Transaction['lines'][number], 'names'>[];
}

type Placed = { month: string; currency: CardGift['currency']; part: TithePart };

/** A gift that names no months is for the month in which it was given. */
function monthsOfGift({
  tithe_months: months,
  gift_day: day,
}: Pick<CardGift, 'tithe_months' | 'gift_day'>): string[] {
  return months?.length ? months : [day.slice(0, 7)];
}

function placeGift(gift: CardGift, titheTypeIds: readonly string[]): Placed[] {
  if (!wasPaid(gift.status)) return [];
  const tithes = gift.lines.filter((line) => titheTypeIds.includes(line.offering_type_id));
  const titheMinor = sum(tithes.map((line) => line.amount_minor - line.refunded_minor));
  if (titheMinor === 0) return [];
  const months = monthsOfGift(gift);
  return spreadOverMonths(titheMinor, months)
    .filter(({ amountMinor }) => amountMinor > 0)
    .map(({ month, amountMinor }) => ({
      month,
      currency: gift.currency,
      part: {
        gift_id: gift._id,
        gift_day: gift.gift_day,
        church: { _id: gift.church._id, name: gift.church.name },
        method: gift.method.kind,
        months,
        amount_minor: amountMinor,
        tithe_minor: titheMinor,
      },
    }));
}

function totalOf(parts: TithePart[]): number {
  return sum(parts.map((part) => part.amount_minor));
}

export function monthsOfYear(year: number): string[] {
  return Array.from({ length: 12 }, (_, index) => monthAfter(`${year}-01`, index));
}

/** Takes what is placed in one year and one currency, oldest gift first. */
function cardOf(year: number, currency: Placed['currency'], placed: Placed[]): TitheCard {
  const parts = placed.map(({ part }) => part);
  return {
    year,
    currency,
    total_minor: totalOf(parts),
    churches: [...new Map(parts.map(({ church }) => [church._id, church])).values()],
    months: monthsOfYear(year).map((month) => {
      const own = placed.filter((each) => each.month === month).map(({ part }) => part);
      return { month, amount_minor: totalOf(own), parts: own };
    }),
  };
}

/** A card for each year and currency that has a tithe in it, after refunds and reversals. The latest year is first. */
export function buildTitheCards(
  gifts: readonly CardGift[],
  titheTypeIds: readonly string[],
): TitheCard[] {
  const orderOf = ({ part }: Placed): string => part.gift_day + part.gift_id;
  const placed = gifts
    .flatMap((gift) => placeGift(gift, titheTypeIds))
    .sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
  return [...groupBy(placed, ({ month }) => Number(month.slice(0, 4)))]
    .sort(([a], [b]) => b - a)
    .flatMap(([year, ofYear]) =>
      [...groupBy(ofYear, ({ currency }) => currency)].map(([currency, own]) =>
        cardOf(year, currency, own),
      ),
    );
}

/** Latest first. */
export function yearsOfCards(cards: readonly TitheCard[]): number[] {
  return [...new Set(cards.map(({ year }) => year))];
}

/**
 * The year to show: the one chosen, if it has a card. Else the latest that has begun and has one,
 * or failing that the next that was paid ahead.
 */
export function yearToShow(
  cards: readonly TitheCard[],
  today: string,
  chosen?: number,
): number | undefined {
  const years = yearsOfCards(cards);
  if (chosen !== undefined && years.includes(chosen)) return chosen;
  return years.find((year) => year <= Number(today.slice(0, 4))) ?? years[years.length - 1];
}

export function churchNamesOf({ churches }: TitheCard): string {
  return churches.map(({ name }) => name).join(', ');
}
