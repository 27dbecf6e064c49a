import type { ReactElement, ReactNode } from 'react';

export type Fact = [label: string, value: ReactNode];

/** Labels with their values, as on a receipt. One with no value is left out. */
export function Facts({ rows }: { rows: Fact[] }): ReactElement {
  return (
    <dl className="flex flex-col gap-2 border-t border-dashed border-line py-3 text-sm empty:hidden">
      {rows.map(([label, value], index) =>
        value ? (
          <div key={`${label}${String(index)}`} className="flex flex-wrap justify-between gap-x-4">
            <dt className="text-soft">{label}</dt>
            <dd className="ml-auto min-w-0 text-right font-medium tabular-nums">{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}
