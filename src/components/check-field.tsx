import type { ReactElement } from 'react';
import { FieldProblem } from './field-problem.tsx';

interface CheckFieldProps {
  label: string;
  value: boolean;
  problem?: string;
  onChange: (checked: boolean) => void;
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
