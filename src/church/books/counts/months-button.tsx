import { ChevronDown } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { formatMonth } from '#common/platform/format-month.ts';

interface MonthsButtonProps {
  months: string[];
  /** The count's. A tithe with no months is for that day's. */
  day: string;
  expanded: boolean;
  onClick: () => void;
}

/** Stands beside the amount, so that an ordinary envelope needs no tap or scroll more. */
export function MonthsButton({ months, day, expanded, onClick }: MonthsButtonProps): ReactElement {
  const { t, i18n } = useTranslation();
  const id = useId();
  const names = months.map((month) => formatMonth(month, i18n.language, 'short'));
  return (
    <div className="min-w-0">
      <span id={`${id}label`} className="mb-1.5 block text-sm font-semibold">
        {t('gift.tithe_for')}
      </span>
      <button
        id={id}
        type="button"
        aria-labelledby={`${id}label ${id}`}
        aria-expanded={expanded}
        onClick={onClick}
        className="flex min-h-12 w-full items-center justify-between gap-1 rounded-xl border border-edge bg-card px-3"
      >
        <span className="truncate">
          {names.join(', ') || formatMonth(day, i18n.language, 'name')}
        </span>
        <ChevronDown className={`size-4 shrink-0 text-soft ${expanded ? 'rotate-180' : ''}`} />
      </button>
    </div>
  );
}
