import type { ReactElement } from 'react';
import type { FieldProps } from '#src/lib/use-form.ts';
import { FieldProblem } from './field-problem.tsx';

interface CheckFieldProps extends FieldProps<boolean> {
  label: string;
}

export function CheckField({ label, value, problem, onChange }: CheckFieldProps): ReactElement {
  return (
    <div>
      <label className="flex min-h-12 cursor-pointer items-center gap-3">
        <input
          type="checkbox"
          checked={value}
          aria-invalid={problem !== undefined}
          onChange={(event) => onChange(event.target.checked)}
          className="size-6 shrink-0 accent-accent"
        />
        {label}
      </label>
      <FieldProblem text={problem} />
    </div>
  );
}
