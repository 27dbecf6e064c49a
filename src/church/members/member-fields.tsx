import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { listHouseholds } from '#common/members/api/households.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { useDebounced } from '#src/staff/use-debounced.ts';
import { describeHousehold } from './household-list.tsx';
import { useRollSummary } from './roll-queries.ts';

const HOUSEHOLDS_OFFERED = 5;

interface HouseholdFieldProps {
  name: string;
  /** Empty for a new household, or for none if there is no name either. */
  id: string;
  problem?: string;
  onChange: (chosen: { household: string; household_id: string }) => void;
}

/** A name alone starts a household. One that exists is joined only by choosing it, with its members in view. */
export function HouseholdField({ name, id, problem, onChange }: HouseholdFieldProps): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const radioName = useId();
  const q = useDebounced(name).trim().slice(0, 100);
  const { data } = useStaffQuery(
    q
      ? {
          call: listHouseholds,
          query: { ...at, q, first_id: id || undefined, limit: HOUSEHOLDS_OFFERED },
        }
      : null,
  );
  const choices = [
    ...(data?.data ?? []).map((each) => ({
      household: each.name,
      household_id: each._id,
      label: each.name,
      detail: describeHousehold(each),
    })),
    { household: name, household_id: '', label: t('households.new'), detail: name },
  ];
  return (
    <div className="flex flex-col gap-2">
      <StaffTextField
        label={t('importer.column.household')}
        hint={t('households.field_hint')}
        value={name}
        problem={problem}
        maxLength={MAX_NAME_LENGTH}
        onChange={(household) => onChange({ household, household_id: '' })}
      />
      {name.trim() !== '' && (
        <fieldset aria-label={t('households.which')} className="card min-w-0 divide-y divide-line">
          {choices.map(({ label, detail, ...choice }) => (
            <label
              key={choice.household_id}
              className="flex min-h-12 cursor-pointer items-center gap-3 px-3 py-2"
            >
              <input
                type="radio"
                name={radioName}
                checked={choice.household_id === id}
                onChange={() => onChange(choice)}
                className="size-5 shrink-0 accent-accent"
              />
              <span className="min-w-0 font-medium wrap-anywhere">
                {label} <span className="block text-sm font-normal text-soft">{detail}</span>
              </span>
            </label>
          ))}
          {data && data.total > data.data.length && (
            <p className="px-3 py-2 text-sm text-soft">{t('households.more_found')}</p>
          )}
        </fieldset>
      )}
    </div>
  );
}

export function GroupsField({
  value,
  problem,
  onChange,
}: FieldProps<string[]>): ReactElement | null {
  const { t } = useTranslation();
  const groups = useRollSummary().data?.groups ?? [];
  if (groups.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="text-sm font-semibold">{t('importer.column.groups')}</legend>
      <div className="grid grid-cols-2 gap-x-3">
        {groups.map(({ _id, name }) => (
          <CheckField
            key={_id}
            label={name}
            value={value.includes(name)}
            onChange={(isIn) =>
              onChange(isIn ? [...value, name] : value.filter((each) => each !== name))
            }
          />
        ))}
      </div>
      <FieldProblem text={problem} />
    </fieldset>
  );
}
