import { Fragment, memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { nameIn } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import { BarChart } from '#src/components/bar-chart.tsx';

const MONTHS = Array.from({ length: 12 }, (_, index) => String(index + 1).padStart(2, '0'));

function YearChart({
  rows,
  year,
  currency,
}: {
  rows: Transaction[];
  year: string;
  currency: Currency;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const parts = rows.flatMap(({ lines, gift_day }) =>
    lines.map((line) => ({ ...line, month: gift_day.slice(5, 7) })),
  );
  const givenIn = (own: typeof parts): number =>
    sum(own.map((part) => part.amount_minor - part.refunded_minor));
  const types = [...groupBy(parts, (part) => nameIn(part.names, i18n.language))].sort(
    ([, a], [, b]) => givenIn(b) - givenIn(a),
  );
  const bars = MONTHS.map((month) => ({
    tick: formatMonth(`${year}-${month}`, i18n.language, 'narrow'),
    title: formatMonth(`${year}-${month}`, i18n.language, 'long'),
    values: types.map(([, own]) => givenIn(own.filter((part) => part.month === month))),
  }));
  return (
    <BarChart
      label={t('home.by_month')}
      series={types.map(([name]) => name)}
      bars={bars}
      format={(minor) => formatMoney(minor, currency)}
    />
  );
}

/** A year's giving, after refunds, as its statement has it. Each currency stands alone. */
export const YearCard = memo(function YearCard({
  rows,
  year,
}: {
  rows: Transaction[];
  year: string;
}): ReactElement {
  const { t } = useTranslation();
  const paid = rows.filter((row) => row.given_minor > 0 && row.gift_day.startsWith(year));
  const currencies = [...groupBy(paid, (row) => row.currency)];
  const figure = 'text-2xl/snug font-bold tracking-tight tabular-nums';
  return (
    <section className="card p-4">
      <h2 className="text-sm font-semibold text-soft">{t('home.given_in', { year })}</h2>
      {currencies.map(([currency, own]) => (
        <Fragment key={currency}>
          <p className={figure}>{formatMoney(sum(own.map((row) => row.given_minor)), currency)}</p>
          <YearChart rows={own} year={year} currency={currency} />
        </Fragment>
      ))}
    </section>
  );
});
