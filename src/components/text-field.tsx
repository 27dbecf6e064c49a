import { useId, type ComponentProps, type ReactElement } from 'react';
import { FieldNote } from './field-problem.tsx';

export interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: string;
  problem?: string;
  onChange: (value: string) => void;
}

export function inputClass(invalid: boolean): string {
  return `min-h-12 w-full rounded-xl border bg-card px-3.5 text-base text-ellipsis ${invalid ? 'border-bad outline-bad' : 'border-edge aria-invalid:border-bad aria-invalid:outline-bad'}`;
}

export function TextField({
  label,
  hint,
  problem,
  onChange,
  className = '',
  ...input
}: TextFieldProps): ReactElement {
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div>
      <label htmlFor={id} className="mb-1.5 block text-sm font-semibold">
        {label}
      </label>
      <input
        id={id}
        className={`${inputClass(problem !== undefined)} ${className}`}
        aria-invalid={problem !== undefined}
        aria-describedby={(problem ?? hint) === undefined ? undefined : noteId}
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
      <FieldNote id={noteId} name={input.name} hint={hint} problem={problem} />
    </div>
  );
}
