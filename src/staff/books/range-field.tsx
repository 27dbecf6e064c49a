import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { addDays, addMonths } from '#common/platform/days.ts';
import {
  addPeriods,
  startOfPeriod,
  dateSpansOf,
  type PeriodName,
  type DateSpan,
} from '#common/platform/periods.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { choicesOf } from '#src/staff/choices.ts';

const RANGES = ['month', 'weeks', 'year', 'last_year'] as const;

export function dateSpanOf(range: string, today: string): DateSpan {
  if (range === 'month' || range === 'year') return dateSpansOf(range, today).current;
  const newYear = startOfPeriod('year', today);
  if (range === 'last_year') return { from: addMonths(newYear, -12), to: addDays(newYear, -1) };
  return { from: addPeriods('week', startOfPeriod('week', today), -11), to: today };
}

/** What a range is made of, which says what it is compared with. */
export function periodOf(range: string): PeriodName {
  if (range === 'year' || range === 'last_year') return 'year';
  return range === 'month' ? range : 'week';
}

export function RangeField({
  value,
  onChange,
}: {
  value: string;
  onChange: (range: string) => void;
}): ReactElement {
  const { t } = useTranslation();
  return (
    <div className="max-w-2xl">
      <ChoiceField
        legend={t('history.period')}
        value={value}
        choices={choicesOf(RANGES, (each) => t(`church.range.${each}`))}
        onChange={onChange}
      />
    </div>
  );
}
