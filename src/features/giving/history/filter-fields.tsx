import { useMemo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { allLinesOf } from '#common/giving/others.ts';
import { nameIn } from '#common/platform/languages.ts';
import { DayRangeFields } from '#src/components/day-range-fields.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { statusChoices } from './describe-given.ts';
import type { HistoryFilters } from './filter-history.ts';

interface FilterFieldsProps {
  rows: Transaction[];
  filters: HistoryFilters;
  onChange: (changes: Partial<HistoryFilters>) => void;
}

export function FilterFields({ rows, filters, onChange }: FilterFieldsProps): ReactElement {
  const { t, i18n } = useTranslation();
  const types = useMemo(
    () =>
      new Map(
        rows.flatMap((row) => allLinesOf(row)).map((line) => [line.offering_type_id, line.names]),
      ),
    [rows],
  );
  const any = { value: '', label: t('history.any') };
  return (
    <div className="card flex flex-col gap-3 p-3">
      <DayRangeFields range={filters} onChange={onChange} />
      <div className="grid gap-2 sm:grid-cols-2">
        <SelectField
          label={t('give.offering_type')}
          value={filters.type}
          choices={[
            any,
            ...[...types].map(([value, names]) => ({ value, label: nameIn(names, i18n.language) })),
          ]}
          onChange={(type) => onChange({ type })}
        />
        <SelectField
          label={t('history.status')}
          value={filters.status}
          choices={[any, ...statusChoices(t, (status) => t(`home.status.${status}`))]}
          onChange={(status) => onChange({ status })}
        />
      </div>
    </div>
  );
}
