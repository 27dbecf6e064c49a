import type { ReactElement, ReactNode } from 'react';
import { usePrerendered } from '#src/lib/use-prerendered.ts';

interface SwitchFieldProps {
  label: string;
  hint: ReactNode;
  name?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function SwitchField({
  label,
  hint,
  name,
  checked,
  onChange,
}: SwitchFieldProps): ReactElement {
  // Without React, only the input's own state is kept true.
  const prerendered = usePrerendered();
  return (
    <label className="flex min-h-12 cursor-pointer items-center gap-4">
      <span className="grow font-medium">
        {label} <span className="block text-sm font-normal text-soft">{hint}</span>
      </span>
      <input
        type="checkbox"
        role="switch"
        name={name}
        checked={checked}
        aria-checked={prerendered ? undefined : checked}
        onChange={(event) => onChange(event.target.checked)}
        className="h-7 w-12 shrink-0 cursor-pointer appearance-none rounded-full bg-edge p-1 transition-colors before:block before:size-5 before:rounded-full before:bg-card before:transition-transform checked:bg-accent checked:before:translate-x-5 forced-colors:appearance-auto"
      />
    </label>
  );
}
