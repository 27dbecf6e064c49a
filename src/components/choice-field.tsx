import { Check, type LucideIcon } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import { FieldProblem } from './field-problem.tsx';

export interface Choice<Value> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  lang?: string;
}

interface ChoiceFieldProps<Value> {
  legend: string;
  choices: readonly Choice<Value>[];
  value: Value | undefined;
  problem?: string;
  /** Equal columns. Without it, the chips take the width of their words. */
  columns?: 2 | 3;
  onChange: (value: Value) => void;
}

const GRIDS = { 2: 'grid grid-cols-2', 3: 'grid grid-cols-3' };

/** Radio buttons as chips that a thumb can hit. */
export function ChoiceField<Value extends string>(props: ChoiceFieldProps<Value>): ReactElement {
  const { legend, choices, value, problem, columns, onChange } = props;
  const name = useId();
  return (
    <fieldset className="min-w-0" data-invalid={problem !== undefined}>
      <legend className="mb-1.5 text-sm font-semibold">{legend}</legend>
      <div className={`gap-2 ${columns ? GRIDS[columns] : 'flex flex-wrap'}`}>
        {choices.map((choice) => {
          const chosen = choice.value === value;
          const Icon = choice.icon ?? (chosen ? Check : undefined);
          return (
            <label
              key={choice.value}
              lang={choice.lang}
              className={`frames-focus relative flex min-h-12 grow items-center justify-center gap-1.5 rounded-xl border px-3 font-medium ${chosen ? 'border-accent bg-accent-wash text-accent ring-1 ring-accent' : 'border-line bg-card hover:border-edge'}`}
            >
              <input
                type="radio"
                name={name}
                checked={chosen}
                onChange={() => onChange(choice.value)}
                className="absolute inset-0 size-full cursor-pointer opacity-0"
              />
              {Icon && <Icon className="size-4.5 shrink-0" />}
              {choice.label}
            </label>
          );
        })}
      </div>
      <FieldProblem text={problem} />
    </fieldset>
  );
}
