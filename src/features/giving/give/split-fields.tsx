import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { inputClass } from '#src/components/text-field.tsx';
import type { AmountFieldProps } from './amount-field.tsx';
import { AmountNote } from './amount-note.tsx';
import type { Amounts } from './read-amounts.ts';

function PartField({
  label,
  value,
  currency,
  problem,
  onChange,
}: AmountFieldProps & { label: string }): ReactElement {
  const id = useId();
  return (
    <div>
      <label className="grid grid-cols-[1fr_8.5rem] items-center gap-3 font-medium">
        <span className="min-w-0">{label}</span>
        <input
          inputMode="decimal"
          autoComplete="off"
          maxLength={24}
          placeholder={formatAmount(0, currency)}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && id}
          className={`${inputClass(problem !== undefined)} text-right font-semibold tabular-nums placeholder:font-normal`}
        />
      </label>
      <AmountNote id={id} problem={problem} currency={currency} onChange={onChange} />
    </div>
  );
}

interface SplitFieldsProps {
  church: PayableChurch;
  parts: Record<string, string>;
  givingMinor: number;
  problems: Amounts['problems'];
  onChange: (parts: Record<string, string>) => void;
}

export function SplitFields({
  church,
  parts,
  givingMinor,
  problems,
  onChange,
}: SplitFieldsProps): ReactElement {
  const { t, i18n } = useTranslation();
  const { currency } = church;
  return (
    <fieldset className="min-w-0" data-invalid={problems.total !== undefined}>
      <legend className="mb-1.5 text-sm font-semibold">{t('give.split_legend')}</legend>
      <div className="card flex flex-col gap-2 p-4">
        {church.offering_types.map(({ _id, names }) => (
          <PartField
            key={_id}
            label={nameIn(names, i18n.language)}
            value={parts[_id] ?? ''}
            currency={currency}
            problem={problems[_id]}
            onChange={(typed) => onChange({ ...parts, [_id]: typed })}
          />
        ))}
        <p className="mt-1 flex items-baseline justify-between border-t border-line pt-3 font-semibold">
          {t('gift.total')}
          <span className="text-2xl font-bold tabular-nums">
            {formatMoney(givingMinor, currency)}
          </span>
        </p>
      </div>
      <FieldProblem text={problems.total?.text} />
    </fieldset>
  );
}
