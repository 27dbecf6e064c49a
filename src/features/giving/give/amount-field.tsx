import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CURRENCIES, type Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { AmountNote } from './amount-note.tsx';
import type { AmountProblem } from './read-amounts.ts';

export interface AmountFieldProps {
  value: string;
  currency: Currency;
  problem: AmountProblem | undefined;
  onChange: (typed: string) => void;
}

const LONG_AMOUNT = 9;

export function AmountField({
  value,
  currency,
  problem,
  onChange,
}: AmountFieldProps): ReactElement {
  const { t } = useTranslation();
  const id = useId();
  return (
    <div>
      <label
        className={`block cursor-text -outline-offset-1 focus-within:outline-2 rounded-2xl border bg-card px-4 pt-3 pb-2 ${problem ? 'border-bad outline-bad' : 'border-edge outline-accent'}`}
      >
        <span id={`${id}-label`} className="text-sm font-semibold">
          {t('give.amount')}
        </span>
        <span className="flex items-baseline gap-2">
          <span id={`${id}-currency`} className="text-2xl font-semibold text-soft">
            {CURRENCIES[currency].symbol}
          </span>
          <input
            inputMode="decimal"
            autoComplete="off"
            maxLength={24}
            placeholder={formatAmount(0, currency)}
            value={value}
            onChange={(event) => onChange(event.target.value)}
            aria-labelledby={`${id}-label`}
            aria-invalid={problem !== undefined}
            aria-describedby={problem ? id : `${id}-currency`}
            className={`h-14 w-full min-w-0 font-bold tracking-tight tabular-nums outline-none placeholder:text-edge ${value.length > LONG_AMOUNT ? 'text-3xl' : 'text-[2.625rem]'}`}
          />
        </span>
      </label>
      <AmountNote id={id} problem={problem} currency={currency} onChange={onChange} />
    </div>
  );
}
