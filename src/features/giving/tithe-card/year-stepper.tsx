import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

interface YearStepperProps {
  years: number[];
  year: number;
  onChange: (year: number) => void;
}

/** Steps through some years, which need not follow on. */
export function YearStepper({ years, year, onChange }: YearStepperProps): ReactElement {
  const { t } = useTranslation();
  function step(to: number, label: string, icon: ReactElement): ReactElement {
    const exists = Number.isFinite(to);
    // Not `disabled`, which would drop the focus of one who has just reached the end.
    return (
      <button
        type="button"
        aria-label={label}
        aria-disabled={!exists}
        onClick={() => exists && onChange(to)}
        className={`grid size-12 place-items-center rounded-full ${exists ? 'text-accent hover:bg-accent-wash' : 'cursor-default text-soft opacity-40'}`}
      >
        {icon}
      </button>
    );
  }
  return (
    <div className="flex items-center justify-between">
      {step(Math.max(...years.filter((each) => each < year)), t('tithe.earlier'), <ChevronLeft />)}
      <span aria-live="polite" className="text-lg font-bold tabular-nums">
        {year}
      </span>
      {step(Math.min(...years.filter((each) => each > year)), t('tithe.later'), <ChevronRight />)}
    </div>
  );
}
