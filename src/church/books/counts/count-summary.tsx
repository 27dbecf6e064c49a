import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { totalsOf, totalsByType, type CountSheet } from '#common/books/counts/sheet.ts';
import { formatDay } from '#common/platform/days.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Facts } from '#src/components/facts.tsx';
import { formatCount } from '#src/staff/format.ts';
import { typeNameOf, type TypeNames } from './line-list.tsx';

interface CountSummaryProps {
  sheet: Pick<CountSheet, 'cash' | 'lines'>;
  types: TypeNames;
  currency: Currency;
}

export function differenceText(t: TFunction, minor: number, currency: Currency): string {
  if (minor === 0) return t('counts.agrees');
  return t(minor > 0 ? 'counts.over' : 'counts.short', {
    amount: formatMoney(Math.abs(minor), currency),
  });
}

/** What a signer vouches for. */
export function CountSummary({ sheet, types, currency }: CountSummaryProps): ReactElement {
  const { t } = useTranslation();
  const totals = totalsOf(sheet);
  const money = (minor: number): string => formatMoney(minor, currency);
  return (
    <section className="card px-4 pt-4">
      <h2 className="text-sm font-medium text-soft">{t('counts.giving')}</h2>
      <p className="mb-3 text-3xl font-bold tracking-tight tabular-nums">
        {money(totals.giving_minor)}
      </p>
      <Facts
        rows={totalsByType(sheet.lines).map((each) => [
          typeNameOf(t, types, each._id),
          money(each.giving_minor),
        ])}
      />
      <Facts
        rows={[
          [t('counts.cheques'), totals.cheques_minor > 0 && money(totals.cheques_minor)],
          [t('counts.wallet'), totals.wallet_minor > 0 && money(totals.wallet_minor)],
          [t('counts.entered'), money(totals.entered_minor)],
          [t('counts.counted'), money(totals.counted_minor)],
          [
            t('counts.difference'),
            <span
              key="difference"
              className={totals.difference_minor === 0 ? 'text-accent' : 'text-warn'}
            >
              {differenceText(t, totals.difference_minor, currency)}
            </span>,
          ],
        ]}
      />
      <Facts
        rows={sheet.cash.map(({ value_minor: value, pieces }) => [
          `${formatCount(pieces)} × ${money(value)}`,
          money(value * pieces),
        ])}
      />
    </section>
  );
}

export function countTitle(t: TFunction, day: string | undefined): string {
  return day === undefined
    ? t('counts.cash.kind.count')
    : t('counts.title', { date: formatDay(day) });
}
