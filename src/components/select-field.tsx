import { useId, type ReactElement } from 'react';
import type { FieldProps } from '#src/lib/use-form.ts';
import type { Choice } from './choice-field.tsx';
import { FieldProblem } from './field-problem.tsx';
import { inputClass } from './text-field.tsx';

interface SelectFieldProps<Value> extends FieldProps<Value> {
  label: string;
  name?: string;
  choices: readonly Choice<Value>[];
}

/** For more choices than fit as chips. */
export function SelectField<Value extends string>({
  label,
  name,
  choices,
  value,
  problem,
  onChange,
}: SelectFieldProps<Value>): ReactElement {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="mb-1.5 block text-sm font-semibold">
        {label}
      </label>
      <select
        id={id}
        name={name}
        value={value}
        aria-invalid={problem !== undefined}
        onChange={({ target }) => onChange(target.value as Value)}
        className={inputClass(problem !== undefined)}
      >
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
      <FieldProblem text={problem} />
    </div>
  );
}
