import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { TextField, type TextFieldProps } from '#src/components/text-field.tsx';
import { formatCount } from './format.ts';

/** Says what is wrong with a typed whole number. Nothing typed is right only if it is `optional`. */
export function integerProblem(
  t: TFunction,
  typed: string,
  least: number,
  most: number,
  optional?: 'optional',
): string | false {
  if (optional && typed.trim() === '') return false;
  const fits = /^\d+$/u.test(typed.trim()) && Number(typed) >= least && Number(typed) <= most;
  return !fits && t('staff.whole_number', { least: formatCount(least), most: formatCount(most) });
}

export function IntegerField(field: TextFieldProps): ReactElement {
  return (
    <TextField
      {...field}
      inputMode="numeric"
      autoComplete="off"
      maxLength={9}
      className="tabular-nums"
    />
  );
}
