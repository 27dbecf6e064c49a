import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { monthsOfYear } from '#common/giving/tithe-card.ts';
import {
  formatTitheMonths,
  MAX_TITHE_MONTHS,
  titheMonthsOffered,
} from '#common/giving/tithe-months.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { isDay } from '#src/components/day-range-fields.tsx';
import { YearStepper } from './year-stepper.tsx';

interface MonthPickerProps {
  /** The day of the gift, which says what months are offered. */
  day: string;
  months: string[];
  onChange: (months: string[]) => void;
}

/** A year of months at a time, to tick those that a tithe is for. */
export function MonthPicker({ day, months, onChange }: MonthPickerProps): ReactElement {
  const { t, i18n } = useTranslation();
  const [first] = useState(months);
  const offered = [...new Set([...first, ...(isDay(day) ? titheMonthsOffered(day) : [])])].sort();
  const yearOf = (month: string): number => Number(month.slice(0, 4));
  const [year, setYear] = useState(yearOf(months[0] ?? day));
  const toggle = (month: string, chosen: boolean): void =>
    onChange(chosen ? [...months, month].sort() : months.filter((each) => each !== month));
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="sr-only">{t('gift.tithe_for')}</legend>
      <YearStepper years={[...new Set(offered.map(yearOf))]} year={year} onChange={setYear} />
      <div className="grid grid-cols-4 gap-1.5">
        {monthsOfYear(year).map((month) => {
          const chosen = months.includes(month);
          return (
            <label
              key={month}
              className={`frames-focus relative grid min-h-12 place-items-center rounded-xl border font-medium has-disabled:opacity-40 ${chosen ? 'border-accent bg-accent text-on-accent' : 'border-line bg-card hover:border-edge'}`}
            >
              <input
                type="checkbox"
                aria-label={formatMonth(month, i18n.language, 'long')}
                checked={chosen}
                disabled={
                  !chosen && (!offered.includes(month) || months.length >= MAX_TITHE_MONTHS)
                }
                onChange={(event) => toggle(month, event.target.checked)}
                className="absolute inset-0 size-full opacity-0 enabled:cursor-pointer"
              />
              {formatMonth(month, i18n.language, 'short')}
            </label>
          );
        })}
      </div>
      <p aria-live="polite" className="text-center text-sm text-soft">
        {formatTitheMonths(months, i18n.language) || t('tithe.no_months')}
      </p>
    </fieldset>
  );
}
