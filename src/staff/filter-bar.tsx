import type { TFunction } from 'i18next';
import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import type { Choice } from '#src/components/choice-field.tsx';
import { DayRangeFields, isDay } from '#src/components/day-range-fields.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { choicesOf } from './choices.ts';
import { ChurchFilter } from './church-filter.tsx';

/** `days` is `from` and `to`, and `church` is `church_id`. */
export type Filter = { name: string; label: string; choices: Choice<string>[] } | 'days' | 'church';

export type FilterValues = Record<string, string>;

interface FilterBarProps {
  /** Given if the list can be searched. */
  searchLabel?: string;
  filters: Filter[];
  values: FilterValues;
  onChange: (changes: FilterValues) => void;
  /** Stands beside the search. */
  children?: ReactNode;
}

export function statusFilter<const Status extends string>(
  t: TFunction,
  statuses: readonly Status[],
  labelOf: (status: Status) => string,
): Filter {
  return { name: 'status', label: t('history.status'), choices: choicesOf(statuses, labelOf) };
}

export function namesOf(filters: Filter[]): string[] {
  const named = { days: ['from', 'to'], church: ['church_id'] };
  return filters.flatMap((filter) => (typeof filter === 'string' ? named[filter] : filter.name));
}

/** On a phone the filters fold away behind a button. */
export function FilterBar({
  searchLabel,
  filters,
  values,
  onChange,
  children,
}: FilterBarProps): ReactElement {
  const { t } = useTranslation();
  const inUse = namesOf(filters).filter((name) => values[name]).length;
  const [open, setOpen] = useState(false);
  const folded = !open && searchLabel !== undefined;
  const any = { value: '', label: t('history.any') };
  return (
    <div className="flex flex-wrap items-end gap-2">
      {searchLabel !== undefined && (
        <div className="flex grow basis-full gap-2">
          <SearchField
            label={searchLabel}
            value={values.q ?? ''}
            onChange={(q) => onChange({ q })}
          />
          {filters.length > 0 && (
            <Button
              icon={SlidersHorizontal}
              aria-label={t('history.filters')}
              aria-expanded={open}
              className="shrink-0 rounded-xl! md:hidden"
              onClick={() => setOpen(!open)}
            >
              {inUse > 0 && inUse}
            </Button>
          )}
          {children}
        </div>
      )}
      {filters.map((filter) =>
        filter === 'church' ? (
          <div
            key={filter}
            className={`min-w-0 max-md:basis-full md:w-52 ${folded ? 'max-md:hidden' : ''}`}
          >
            <ChurchFilter
              value={values.church_id ?? ''}
              onChange={(church_id) => onChange({ church_id })}
            />
          </div>
        ) : filter === 'days' ? (
          <div
            key={filter}
            className={`min-w-0 max-md:basis-full md:w-76 ${folded ? 'max-md:hidden' : ''}`}
          >
            <DayRangeFields
              range={{ from: values.from ?? '', to: values.to ?? '' }}
              onChange={onChange}
            />
          </div>
        ) : (
          <div
            key={filter.name}
            className={`min-w-0 max-md:grow max-md:basis-2/5 md:w-44 ${folded ? 'max-md:hidden' : ''}`}
          >
            <SelectField
              label={filter.label}
              choices={[any, ...filter.choices]}
              value={values[filter.name] ?? ''}
              onChange={(value) => onChange({ [filter.name]: value })}
            />
          </div>
        ),
      )}
    </div>
  );
}

/** The values as a query: without those that are empty, or dates that are still being typed. */
export function queryOf(values: FilterValues): FilterValues {
  const given = Object.entries(values).map(([name, value]) => [name, value.trim()] as const);
  return Object.fromEntries(
    given.filter(([name, value]) =>
      name === 'from' || name === 'to' ? isDay(value) : value !== '',
    ),
  );
}
