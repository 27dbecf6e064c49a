import type { TFunction } from 'i18next';
import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { TextField, type TextFieldProps } from '#src/components/text-field.tsx';
import { AmountNote } from '#src/features/giving/give/amount-note.tsx';
import { readTypedAmount } from '#src/features/giving/give/read-amounts.ts';

export function typedPrice(priceMinor: number | undefined, currency: Currency): string {
  return priceMinor ? formatAmount(priceMinor, currency) : '';
}

export function priceProblem(t: TFunction, typed: string, currency: Currency): string | false {
  const read = readTypedAmount(t, typed, currency);
  return typeof read !== 'number' && read.text;
}

/** Call once `priceProblem` has found none. */
export function priceMinorOf(t: TFunction, typed: string, currency: Currency): number {
  return Number(readTypedAmount(t, typed, currency));
}

/** An amount that may be nothing. One that can be read two ways is asked about. */
export function PriceField({
  currency,
  label,
  ...field
}: TextFieldProps & { value: string; currency: Currency }): ReactElement {
  const { t } = useTranslation();
  const id = useId();
  const read = readTypedAmount(t, field.value, currency);
  const asking = field.problem !== undefined && typeof read !== 'number' && read.readingsMinor;
  return (
    <div>
      <TextField
        {...field}
        label={`${label} (${currency})`}
        problem={asking ? undefined : field.problem}
        aria-invalid={field.problem !== undefined}
        inputMode="decimal"
        autoComplete="off"
        maxLength={24}
      />
      {asking && (
        <AmountNote id={id} problem={read} currency={currency} onChange={field.onChange} />
      )}
    </div>
  );
}
