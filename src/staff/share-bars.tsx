import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';

interface ShareBarProps {
  figure: string;
  /** From 0 to 1. */
  share: number;
  children: ReactNode;
}

/** A list item with a label, a figure and a bar under them. */
export function ShareBar({ figure, share, children }: ShareBarProps): ReactElement {
  return (
    <li>
      <span className="flex justify-between gap-3">
        <span className="min-w-0">{children}</span>{' '}
        <span className="shrink-0 font-medium">{figure}</span>
      </span>
      <span className="mt-1 block h-2 rounded-full bg-well">
        <span className="block h-2 rounded-full bg-chart-1" style={{ width: `${share * 100}%` }} />
      </span>
    </li>
  );
}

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
        <ShareBar
          key={`${label}${String(index)}`}
          figure={formatMoney(amountMinor, currency)}
          share={Math.max(amountMinor, 0) / largest}
        >
          {label}
        </ShareBar>
      ))}
    </ul>
  );
}
