import type { LucideIcon } from 'lucide-react';
import { useId, type ComponentProps, type ReactElement } from 'react';
import { FieldProblem } from './field-problem.tsx';

export interface Choice<Value> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  lang?: string;
}

interface ChoiceFieldProps<Value> {
  legend: string;
  /** For choices that explain themselves where room is short. A screen reader still says it. */
  legendHidden?: boolean;
  /** For a form that can be posted. */
  name?: string;
  choices: readonly Choice<Value>[];
  value: Value | undefined;
  problem?: string;
  /** Equal columns. Without it, the chips take the width of their words. */
  columns?: 2 | 3;
  /** `pills` are small and round, and `segments` share one frame. */
  look?: keyof typeof LOOKS;
  onChange: (value: Value) => void;
}

const GRIDS = { 2: 'grid grid-cols-2', 3: 'grid grid-cols-3' };
const LOOKS = { chips: 'gap-2', pills: 'pills gap-1.5', segments: 'segments rounded-xl bg-well' };

/** A radio button or checkbox that a thumb can hit. Its looks follow the input, with or without React. */
export function Chip({ children, lang, ...input }: ComponentProps<'input'>): ReactElement {
  return (
    <label lang={lang} className="chip">
      <input {...input} />
      <span>{children}</span>
    </label>
  );
}

export function ChoiceField<Value extends string>(props: ChoiceFieldProps<Value>): ReactElement {
  const {
    legend,
    legendHidden,
    name,
    choices,
    value,
    problem,
    columns,
    look = 'chips',
    onChange,
  } = props;
  const group = useId();
  return (
    <fieldset className="min-w-0" data-invalid={problem !== undefined}>
      <legend className={legendHidden ? 'sr-only' : 'mb-1.5 text-sm font-semibold'}>
        {legend}
      </legend>
      <div className={`${LOOKS[look]} ${columns ? GRIDS[columns] : 'flex flex-wrap'}`}>
        {choices.map(({ icon: Icon, ...choice }) => (
          <Chip
            key={choice.value}
            lang={choice.lang}
            type="radio"
            name={name ?? group}
            value={choice.value}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          >
            {Icon && <Icon className="size-4.5 shrink-0" />}
            {choice.label}
          </Chip>
        ))}
      </div>
      <FieldProblem name={name} text={problem} />
    </fieldset>
  );
}
