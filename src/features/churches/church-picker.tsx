import { useDeferredValue, useId, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import { Button } from '#src/components/button.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { TextField } from '#src/components/text-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';
import { ChurchLabel } from './church-label.tsx';
import { churchesApi } from './churches-api.ts';

const SHOWN = 5;

interface ChurchPickerProps extends FieldProps<PublicChurch | null> {
  level?: ChurchLevel | 'any';
  label?: string;
  hint?: string;
}

const KINDS = {
  any: 'churches',
  hq: 'churches',
  area: 'areas',
  district: 'districts',
  assembly: 'assemblies',
} as const;

/** Chooses a church by searching for it, as one field of a form. By default, an assembly. */
export function ChurchPicker({
  value,
  problem,
  level = 'assembly',
  onChange,
  ...words
}: ChurchPickerProps): ReactElement {
  const { t } = useTranslation();
  const { label = t('auth.assembly') } = words;
  const [typed, setTyped] = useState('');
  const problemId = useId();
  const query = useDeferredValue(typed.trim());
  const { data, isError } = churchesApi.useSearchChurchesQuery(
    { q: query, kind: KINDS[level] },
    { skip: query.length < 2 },
  );
  if (value) {
    return (
      <fieldset className="min-w-0" aria-describedby={problem && problemId}>
        <legend className="mb-1.5 text-sm font-semibold">{label}</legend>
        <div className="card flex items-center py-2 pl-3">
          <ChurchLabel church={value} />
          <Button look="quiet" className="text-sm" onClick={() => onChange(null)}>
            {t('churches.change')}
          </Button>
        </div>
        <FieldProblem id={problemId} text={problem} />
      </fieldset>
    );
  }
  const found =
    query.length < 2
      ? undefined
      : data?.data.filter((church) => level === 'any' || church.level === level).slice(0, SHOWN);
  const hint = found?.length === 0 ? t('churches.none_text') : (words.hint ?? t('churches.search'));
  return (
    <div className="flex flex-col gap-2">
      <TextField
        type="search"
        label={label}
        hint={isError ? t('errors.no_answer') : hint}
        autoComplete="off"
        maxLength={100}
        value={typed}
        problem={problem}
        onChange={setTyped}
      />
      {found?.map((church) => (
        <button
          key={church._id}
          type="button"
          onClick={() => onChange(church)}
          className="card flex p-2 text-left hover:bg-well"
        >
          <ChurchLabel church={church} />
        </button>
      ))}
    </div>
  );
}

/** Makes a record's church, of which only the name is known, a picker's value. */
export function asPickedChurch(church?: { _id: string; name: string } | null): PublicChurch | null {
  return church ? ({ ...church, town: null, parent_name: null } as PublicChurch) : null;
}
