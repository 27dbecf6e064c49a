import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';

/** Amounts as bars, against the largest of them. */
export function ShareBars({
  rows,
  currency,
}: {
  rows: { label: string; amountMinor: number }[];
  currency: Currency;
}): ReactElement {
  const { t } = useTranslation();
  const largest = Math.max(1, ...rows.map((row) => row.amountMinor));
  if (rows.length === 0) return <p className="text-sm text-soft">{t('staff.nothing_given')}</p>;
  return (
    <ul className="flex flex-col gap-3 text-sm tabular-nums">
      {rows.map(({ label, amountMinor }, index) => (
        <li key={`${label}${String(index)}`}>
          <span className="flex justify-between gap-3">
            <span className="min-w-0">{label}</span>{' '}
            <span className="shrink-0 font-medium">{formatMoney(amountMinor, currency)}</span>
          </span>
          <span className="mt-1 block h-2 rounded-full bg-well">
            <span
              className="block h-2 rounded-full bg-chart-1"
              style={{ width: `${(Math.max(amountMinor, 0) / largest) * 100}%` }}
            />
          </span>
        </li>
      ))}
    </ul>
  );
}
