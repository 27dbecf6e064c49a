import type { ReactElement } from 'react';
import { FieldProblem } from '#src/components/field-problem.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';

interface CheckListProps<Value> extends FieldProps<Value[]> {
  legend: string;
  choices: { value: Value; label: string; hint?: string; disabled?: boolean }[];
}

export function toggled<Value>(list: Value[], value: Value): Value[] {
  return list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
}

/** Any number of some choices, each with a line on what it means. */
export function CheckList<Value extends string>({
  legend,
  choices,
  value,
  problem,
  onChange,
}: CheckListProps<Value>): ReactElement {
  return (
    <fieldset className="min-w-0" data-invalid={problem !== undefined}>
      <legend className="mb-1.5 text-sm font-semibold">{legend}</legend>
      <div className="card divide-y divide-line overflow-hidden">
        {choices.map((choice) => (
          <label
            key={choice.value}
            className="flex min-h-11 items-center gap-3 px-3 py-1.5 font-medium has-enabled:cursor-pointer has-enabled:hover:bg-well"
          >
            <input
              type="checkbox"
              checked={value.includes(choice.value)}
              disabled={choice.disabled}
              onChange={() => onChange(toggled(value, choice.value))}
              className="size-5 shrink-0 accent-accent"
            />
            <span className="min-w-0">
              {choice.label}{' '}
              <span className="block text-sm font-normal text-soft">{choice.hint}</span>
            </span>
          </label>
        ))}
      </div>
      <FieldProblem text={problem} />
    </fieldset>
  );
}
