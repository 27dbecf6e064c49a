import { useId, type ComponentProps, type ReactElement } from 'react';
import { FieldNote } from './field-problem.tsx';
import { inputClass } from './text-field.tsx';

interface TextAreaProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  label: string;
  hint?: string;
  problem?: string;
  onChange: (value: string) => void;
}

export function TextArea({ label, hint, problem, onChange, ...area }: TextAreaProps): ReactElement {
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div>
      <label htmlFor={id} className="mb-1.5 block text-sm font-semibold">
        {label}
      </label>
      <textarea
        id={id}
        rows={5}
        className={`${inputClass(problem !== undefined)} block py-3`}
        aria-invalid={problem !== undefined}
        aria-describedby={(problem ?? hint) === undefined ? undefined : noteId}
        onChange={(event) => onChange(event.target.value)}
        {...area}
      />
      <FieldNote id={noteId} hint={hint} problem={problem} />
    </div>
  );
}
