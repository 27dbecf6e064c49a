import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  formatPercent,
  parsePercent,
  SHARE_LEVELS,
  weightsOf,
  WHOLE_BASIS_POINTS,
  type Shares,
} from '#common/books/returns/shares.ts';
import { sum } from '#common/platform/money/split.ts';
import { Badge } from '#src/components/badge.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { inputClass } from '#src/components/text-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';

/** Four percentages as they were typed, from the assembly up. */
export type TypedShares = string[];

export function typedShares(shares: Shares | undefined): TypedShares {
  return shares ? weightsOf(shares).map((each) => String(each / 100)) : SHARE_LEVELS.map(() => '');
}

export function isBlank(typed: TypedShares): boolean {
  return typed.every((each) => each.trim() === '');
}

export function readShares(typed: TypedShares): Shares {
  return Object.fromEntries(
    SHARE_LEVELS.map((level, index) => [
      `${level}_basis_points`,
      parsePercent(typed[index] ?? '') ?? 0,
    ]),
  ) as Shares;
}

export function sharesProblem(t: TFunction, typed: TypedShares): string | false {
  if (typed.some((each) => parsePercent(each) === null)) return t('returns.not_a_percent');
  const total = sum(weightsOf(readShares(typed)));
  return total !== WHOLE_BASIS_POINTS && t('returns.adds_up_to', { total: formatPercent(total) });
}

interface SharesFieldProps extends FieldProps<TypedShares> {
  legend: string;
  /** What holds while it is blank. */
  fallback?: TypedShares;
  disabled: boolean;
}

export function SharesField({
  legend,
  value,
  fallback,
  disabled,
  problem,
  onChange,
}: SharesFieldProps): ReactElement {
  const { t } = useTranslation();
  const blank = isBlank(value);
  const total = sum(weightsOf(readShares(value)));
  return (
    <fieldset disabled={disabled} className="card relative min-w-0 p-3 disabled:text-soft">
      <legend className="float-left mb-1 w-full pr-20 font-semibold">{legend}</legend>
      {!blank && (
        <span className="absolute top-3 right-3">
          <Badge
            status={sharesProblem(t, value) ? 'pending' : 'confirmed'}
            label={formatPercent(total)}
          />
        </span>
      )}
      <div className="clear-both grid grid-cols-4 gap-2">
        {SHARE_LEVELS.map((level, index) => (
          <label key={level} className="min-w-0 text-xs text-soft">
            <span className="mb-1 block truncate">{t(`returns.figure.${level}`)}</span>
            <input
              value={value[index]}
              placeholder={blank ? fallback?.[index] : '0'}
              inputMode="decimal"
              autoComplete="off"
              maxLength={7}
              aria-invalid={problem !== undefined}
              className={`${inputClass(problem !== undefined)} px-2! text-right text-ink tabular-nums disabled:bg-well`}
              onChange={({ target }) => onChange(value.with(index, target.value))}
            />
          </label>
        ))}
      </div>
      <FieldProblem text={problem} />
    </fieldset>
  );
}
