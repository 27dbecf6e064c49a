import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { inputClass } from '#src/components/text-field.tsx';
import type { AmountFieldProps } from './amount-field.tsx';
import { AmountNote } from './amount-note.tsx';
import { partField } from './gift-fields.ts';
import { LiveText } from './live-text.tsx';
import type { Amounts } from './read-amounts.ts';

function PartField({
  name,
  label,
  value,
  currency,
  problem,
  onChange,
}: AmountFieldProps & { name: string; label: string }): ReactElement {
  const id = useId();
  return (
    <div>
      <label className="grid grid-cols-[1fr_8.5rem] items-center gap-3 font-medium">
        <span className="min-w-0">{label}</span>
        <input
          name={name}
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
      <AmountNote id={id} name={name} problem={problem} currency={currency} onChange={onChange} />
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
      <legend className="sr-only">{t('give.split_legend')}</legend>
      <div className="flex flex-col gap-2">
        {church.offering_types.map(({ _id, names }) => (
          <PartField
            key={_id}
            name={partField(_id)}
            label={nameIn(names, i18n.language)}
            value={parts[_id] ?? ''}
            currency={currency}
            problem={problems[_id]}
            onChange={(typed) => onChange({ ...parts, [_id]: typed })}
          />
        ))}
        <p className="needs-script mt-1 flex items-baseline justify-between border-t border-line pt-3 font-semibold">
          {t('gift.total')}
          <LiveText
            name="total"
            text={formatMoney(givingMinor, currency)}
            className="text-2xl font-bold tabular-nums"
          />
        </p>
      </div>
      <FieldProblem name="split" text={problems.total?.text} />
    </fieldset>
  );
}
