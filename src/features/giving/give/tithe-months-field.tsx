import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Chip } from '#src/components/choice-field.tsx';
import { Folded } from './folded.tsx';
import type { MonthChoice } from './list-months.ts';
import { LiveText } from './live-text.tsx';

interface TitheMonthsFieldProps {
  months: MonthChoice[];
  value: string[];
  summary: string;
  onChange: (months: string[]) => void;
}

const yearOf = ({ month }: MonthChoice): string => month.slice(0, 4);

export function TitheMonthsField({
  months,
  value,
  summary,
  onChange,
}: TitheMonthsFieldProps): ReactElement {
  const { t } = useTranslation();
  const toggle = (month: string): void =>
    onChange(value.includes(month) ? value.filter((each) => each !== month) : [...value, month]);
  return (
    <Folded title={t('give.months')} summary={<LiveText name="months" text={summary} />}>
      <p className="text-sm text-soft">{t('give.months_text')}</p>
      {[...new Set(months.map(yearOf))].map((year) => (
        <fieldset key={year} className="min-w-0">
          <legend className="mb-1.5 text-sm font-semibold">{year}</legend>
          <div className="segments grid grid-cols-4 rounded-xl bg-well">
            {months
              .filter((each) => yearOf(each) === year)
              .map(({ month, name }) => (
                <Chip
                  key={month}
                  type="checkbox"
                  name="month"
                  value={month}
                  aria-label={`${name} ${year}`}
                  checked={value.includes(month)}
                  onChange={() => toggle(month)}
                >
                  {name}
                </Chip>
              ))}
          </div>
        </fieldset>
      ))}
    </Folded>
  );
}
