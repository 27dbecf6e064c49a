import { Banknote, Repeat } from 'lucide-react';
import {
  memo,
  startTransition,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ReactElement,
} from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { isDirect, isPartlyRefunded } from '#common/giving/gifts.ts';
import { wasPaid } from '#common/payments/status.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { peopleCovered, typesCovered } from '../others/describe-others.ts';
import { describeGiven, describeStatus } from './describe-given.ts';
import { givenTo, totalsOf } from './filter-history.ts';

const ROWS_AT_A_TIME = 30;

export function formatTotals(totals: [Currency, number][]): string {
  return totals.map(([currency, amountMinor]) => formatMoney(amountMinor, currency)).join(' + ');
}

/** The bold figure is the row's part of its month's total. What was paid or asked for stands under it, if that differs. */
function RowAmount({ row, type }: { row: Transaction; type: string }): ReactElement {
  const { t } = useTranslation();
  const { status, currency, total_minor: totalMinor } = row;
  const givenMinor = wasPaid(status) ? givenTo(row, type) : undefined;
  const total = formatMoney(totalMinor, currency);
  const shownAs = isPartlyRefunded(row) ? 'refunded' : status;
  return (
    <span className="flex shrink-0 flex-col items-end tabular-nums">
      {givenMinor !== undefined && (
        <span className="font-semibold">{formatMoney(givenMinor, currency)} </span>
      )}
      {givenMinor !== totalMinor && (
        <span className="text-xs text-soft">
          {givenMinor === undefined ? total : t('history.out_of', { amount: total })}{' '}
        </span>
      )}
      {shownAs !== 'success' && <Badge status={shownAs} label={describeStatus(t, row)} />}
    </span>
  );
}

/** A plain button: thousands of links would each be drawn again whenever the address changes. */
const HistoryRow = memo(function HistoryRow({
  row,
  type,
  onOpen,
}: {
  row: Transaction;
  type: string;
  onOpen: (id: string) => void;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const { _id, gift_day, church, recurring_id } = row;
  const people = peopleCovered(t, row, i18n.language);
  return (
    <Row
      onClick={() => onOpen(_id)}
      label={typesCovered(row, i18n.language)}
      detail={
        <>
          {people && <span className="block">{people} </span>}
          <span className="flex items-center gap-1 tabular-nums">
            {recurring_id && (
              <Repeat aria-label={t('recurring.title')} className="size-3.5 shrink-0" />
            )}
            {isDirect(row.method.kind) && (
              <Banknote aria-label={describeGiven(t, row.method)} className="size-3.5 shrink-0" />
            )}
            <span className="truncate">
              {formatDay(gift_day)} · {church.name}
            </span>
          </span>
        </>
      }
      end={<RowAmount row={row} type={type} />}
    />
  );
});

interface MonthProps {
  month: string;
  rows: Transaction[];
  /** How many of its rows are drawn. */
  shown: number;
  type: string;
  onOpen: (id: string) => void;
}

const Month = memo(function Month({ month, rows, shown, type, onOpen }: MonthProps): ReactElement {
  const { i18n } = useTranslation();
  return (
    <section className="[contain-intrinsic-size:auto_30rem] [content-visibility:auto]">
      <h3 className="mb-1.5 flex justify-between gap-2 text-sm font-semibold">
        {formatMonth(month, i18n.language, 'long')}{' '}
        <span className="font-normal text-soft tabular-nums">
          {formatTotals(totalsOf(rows, type))}
        </span>
      </h3>
      <Rows>
        {rows.slice(0, shown).map((row) => (
          <HistoryRow key={row._id} row={row} type={type} onOpen={onOpen} />
        ))}
      </Rows>
    </section>
  );
});

/** Gifts by month. Only the first are drawn, and more as the end of them comes near. */
export function HistoryList({
  rows,
  type,
  onOpen,
}: Pick<MonthProps, 'rows' | 'type' | 'onOpen'>): ReactElement {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const months = useMemo(() => [...groupBy(rows, (row) => row.gift_day.slice(0, 7))], [rows]);
  const more = useRef<HTMLButtonElement>(null);
  const hasMore = limit < rows.length;

  useEffect(() => {
    if (!hasMore || !more.current) return undefined;
    const observer = new IntersectionObserver(
      (entries) =>
        entries.some((entry) => entry.isIntersecting) &&
        startTransition(() => setLimit(limit + ROWS_AT_A_TIME)),
      { rootMargin: '1500px' },
    );
    observer.observe(more.current);
    return () => observer.disconnect();
  }, [limit, hasMore]);

  const drawn: ReactElement[] = [];
  let left = limit;
  for (const [month, own] of months) {
    if (left <= 0) break;
    drawn.push(
      <Month
        key={month}
        month={month}
        rows={own}
        shown={Math.min(left, own.length)}
        type={type}
        onOpen={onOpen}
      />,
    );
    left -= own.length;
  }
  return (
    <>
      {drawn}
      {hasMore && (
        <Button ref={more} onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>
          {t('home.older')}
        </Button>
      )}
    </>
  );
}
