import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { TitheCard } from '#common/giving/api/tithe-card.ts';
import { churchNamesOf } from '#common/giving/tithe-card.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';

type CardMonth = TitheCard['months'][number];

interface CardFaceProps {
  card: TitheCard;
  /** Makes the whole card a link. */
  to?: string;
  /** Makes each month that has a tithe a button. */
  onOpenMonth?: (month: string) => void;
}

const CELL = 'flex min-h-12 w-full flex-col items-center justify-center rounded-xl leading-tight';
/** A longer amount than `9,999.99` does not fit a quarter of a small phone. */
const LONGEST_IN_FOUR = 8;

function MonthCell({
  card,
  month: { month, amount_minor: amountMinor },
  onOpenMonth,
}: CardFaceProps & { month: CardMonth }): ReactElement {
  const { t, i18n } = useTranslation();
  const name = (
    <>
      <span aria-hidden className="text-xs">
        {formatMonth(month, i18n.language, 'short')}
      </span>
      <span className="sr-only">{formatMonth(month, i18n.language, 'name')} </span>
    </>
  );
  if (amountMinor === 0)
    return (
      <div className={`${CELL} border border-dashed border-line text-soft`}>
        {name}
        <span aria-hidden className="text-sm">
          –
        </span>
        <span className="sr-only">{t('tithe.nothing')}</span>
      </div>
    );
  const content = (
    <>
      {name}
      <span className="text-sm font-bold tabular-nums">
        {formatAmount(amountMinor, card.currency)}
      </span>
    </>
  );
  const filled = `${CELL} bg-accent-wash text-accent`;
  return onOpenMonth ? (
    <button
      type="button"
      className={`${filled} ring-accent hover:ring-1`}
      onClick={() => onOpenMonth(month)}
    >
      {content}
    </button>
  ) : (
    <div className={filled}>{content}</div>
  );
}

/** January to December at a glance. */
export function CardFace({ card, to, onOpenMonth }: CardFaceProps): ReactElement {
  const { t } = useTranslation();
  const title = t('tithe.card_of', { year: card.year });
  const isWide = card.months.some(
    (month) => formatAmount(month.amount_minor, card.currency).length > LONGEST_IN_FOUR,
  );
  return (
    <section className="card relative overflow-hidden has-[a:focus-visible]:outline-2 has-[a:focus-visible]:outline-offset-2 has-[a:focus-visible]:outline-accent">
      <div className="bg-accent-wash px-4 py-2.5">
        <h2 className="font-bold">
          {to === undefined ? (
            title
          ) : (
            <Link
              to={to}
              className="flex items-center justify-between outline-none after:absolute after:inset-0"
            >
              {title}
              <ChevronRight className="-mr-1.5 size-5 text-soft" />
            </Link>
          )}
        </h2>
        <p className="flex flex-wrap items-baseline justify-between gap-x-3">
          <span className="min-w-0 text-sm text-soft">{churchNamesOf(card)} </span>
          <strong className="text-lg/snug text-accent tabular-nums">
            {formatMoney(card.total_minor, card.currency)}
          </strong>
        </p>
      </div>
      <ol className={`grid gap-1.5 p-3 ${isWide ? 'grid-cols-3' : 'grid-cols-4'}`}>
        {card.months.map((month) => (
          <li key={month.month}>
            <MonthCell card={card} month={month} onOpenMonth={onOpenMonth} />
          </li>
        ))}
      </ol>
    </section>
  );
}
