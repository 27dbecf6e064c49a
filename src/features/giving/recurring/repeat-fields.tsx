import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DEFAULT_TIME, FREQUENCIES } from '#common/giving/recurring/plans.ts';
import { formatDay } from '#common/platform/days.ts';
import { isDay } from '#src/components/day-range-fields.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { formatClock } from '#src/lib/format-clock.ts';
import type { RepeatDraft } from '../give/gift-draft.ts';
import { type ReadRepeat } from './read-repeat.ts';

interface RepeatFieldsProps {
  draft: RepeatDraft;
  read: ReadRepeat;
  today: string;
  onChange: (draft: RepeatDraft) => void;
}

const UNBROKEN_HYPHEN = '-\u2060';
const HOURS = Array.from({ length: 17 }, (_, index) => `${String(index + 5).padStart(2, '0')}:00`);

export function RepeatFields({
  draft,
  read: { problems, days },
  today,
  onChange,
}: RepeatFieldsProps): ReactElement {
  const { t, i18n } = useTranslation();
  // A date field orders day and month as the browser likes.
  const inWords = (day: string): string | undefined =>
    isDay(day)
      ? new Date(day).toLocaleDateString(i18n.language === 'en' ? 'en-GB' : i18n.language, {
          dateStyle: 'full',
          timeZone: 'UTC',
        })
      : undefined;
  const time = draft.time || DEFAULT_TIME;
  return (
    <>
      <SelectField
        label={t('recurring.how_often')}
        value={draft.frequency}
        choices={FREQUENCIES.map((value) => ({
          value,
          label: t(`recurring.frequency.${value}`),
        }))}
        onChange={(frequency) => onChange({ ...draft, frequency })}
      />
      <SelectField
        label={t('recurring.time')}
        value={time}
        choices={[...new Set([...HOURS, time])]
          .sort()
          .map((value) => ({ value, label: formatClock(value) }))}
        onChange={(chosen) => onChange({ ...draft, time: chosen })}
      />
      <TextField
        type="date"
        label={t('recurring.start')}
        min={today}
        value={draft.start || today}
        hint={inWords(draft.start || today)}
        problem={problems.start}
        onChange={(start) => onChange({ ...draft, start })}
      />
      <TextField
        type="date"
        label={t('recurring.end_optional')}
        min={today}
        value={draft.end}
        hint={inWords(draft.end)}
        problem={problems.end}
        onChange={(end) => onChange({ ...draft, end })}
      />
      {days.length > 0 && (
        <p className="text-sm text-soft tabular-nums">
          {t('recurring.first_dates', {
            dates: days.map((day) => formatDay(day).replaceAll('-', UNBROKEN_HYPHEN)).join(', '),
          })}
        </p>
      )}
    </>
  );
}
