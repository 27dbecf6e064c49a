import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { listHouseholds } from '#common/api/roll-ties.ts';
import { MAX_NAME_LENGTH } from '#common/gifts.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { TextField, type TextFieldProps } from '#src/components/text-field.tsx';
import { useAsk } from '#src/staff/use-ask.ts';
import { useSettled } from '#src/staff/use-settled.ts';
import { useChurch } from '../church-scope.tsx';
import { useRollSummary } from './use-roll-summary.ts';

/** Offers the households that there are, so that one is not written in two ways. */
export function HouseholdField(
  field: Pick<TextFieldProps, 'problem' | 'onChange'> & { value: string },
): ReactElement {
  const { t } = useTranslation();
  const listId = useId();
  const { data } = useAsk<typeof listHouseholds>({
    method: 'GET',
    path: 'church/roll/households',
    query: { ...useChurch().at, q: useSettled(field.value).trim().slice(0, 100), limit: 10 },
  });
  return (
    <>
      <TextField
        {...field}
        label={t('importer.column.household')}
        hint={t('roll.household_hint')}
        list={listId}
        autoComplete="off"
        maxLength={MAX_NAME_LENGTH}
      />
      <datalist id={listId}>
        {data?.data.map(({ _id, name }) => (
          <option key={_id}>{name}</option>
        ))}
      </datalist>
    </>
  );
}

export function GroupsField({
  value,
  problem,
  onChange,
}: {
  value: string[];
  problem?: string;
  onChange: (groups: string[]) => void;
}): ReactElement | null {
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
