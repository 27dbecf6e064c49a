import type { ReactElement } from 'react';

/** With no `done`, it only shows that work goes on. */
export function Progress({
  label,
  done,
  total,
}: {
  label: string;
  done?: number;
  total: number;
}): ReactElement {
  return (
    <div className="flex flex-col gap-2">
      <output className="font-medium tabular-nums">{label}</output>
      <progress aria-label={label} value={done} max={total} className="h-3 w-full accent-accent" />
    </div>
  );
}
