import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useChurch } from '#src/church/church-scope.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import {
  DayRangeFields,
  isBackwards,
  isDay,
  type DayRange,
} from '#src/components/day-range-fields.tsx';
import { dateSpanOf } from '#src/staff/books/range-field.tsx';
import { choicesOf } from '#src/staff/choices.ts';

const PERIODS = ['last_year', 'year', 'other'] as const;
/** Until March, a statement is most likely wanted for the year that has ended. */
const FIRST_MONTH_OF_THIS_YEAR = '03';

/** The fields that choose a statement's days, and those days once they make sense. */
export function useStatementPeriod(): { range: DayRange | undefined; fields: ReactElement } {
  const { t } = useTranslation();
  const { today } = useChurch().church;
  const [period, setPeriod] = useState<(typeof PERIODS)[number]>(
    today.slice(5, 7) < FIRST_MONTH_OF_THIS_YEAR ? 'last_year' : 'year',
  );
  const [typed, setTyped] = useState<DayRange>(dateSpanOf('year', today));
  const range = period === 'other' ? typed : dateSpanOf(period, today);
  return {
    range: isDay(range.from) && isDay(range.to) && !isBackwards(range) ? range : undefined,
    fields: (
      <>
        <ChoiceField
          legend={t('history.period')}
          value={period}
          choices={choicesOf(PERIODS, (value) =>
            value === 'other' ? t('history.other_dates') : dateSpanOf(value, today).to.slice(0, 4),
          )}
          onChange={setPeriod}
        />
        {period === 'other' && (
          <DayRangeFields range={typed} onChange={(days) => setTyped({ ...typed, ...days })} />
        )}
      </>
    ),
  };
}
