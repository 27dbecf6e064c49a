import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { FieldProblem } from './field-problem.tsx';
import { TextField } from './text-field.tsx';

export interface DayRange {
  from: string;
  to: string;
}

/** A date field gives years of up to six digits, and of one while it is being typed. */
export function isDay(typed: string): boolean {
  return /^(?:19|2\d)\d\d-\d\d-\d\d$/u.test(typed);
}

export function isBackwards({ from, to }: DayRange): boolean {
  return isDay(from) && isDay(to) && to < from;
}

export function DayRangeFields({
  range,
  onChange,
}: {
  range: DayRange;
  onChange: (changes: Partial<DayRange>) => void;
}): ReactElement {
  const { t } = useTranslation();
  return (
    <div>
      <div className="grid grid-cols-2 gap-2">
        <TextField
          type="date"
          label={t('history.from')}
          className="px-2!"
          value={range.from}
          onChange={(from) => onChange({ from })}
        />
        <TextField
          type="date"
          label={t('history.to')}
          className="px-2!"
          value={range.to}
          onChange={(to) => onChange({ to })}
        />
      </div>
      <FieldProblem text={isBackwards(range) ? t('errors.end_before_start') : undefined} />
    </div>
  );
}
