import { useId, type ReactElement, type ReactNode } from 'react';
import { RowLink } from './data-table.tsx';

/** A titled part of a screen. */
export function Panel({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const id = useId();
  return (
    <section aria-labelledby={id} className="card flex min-w-0 flex-col gap-3 p-4">
      <h2 id={id} className="font-semibold">
        {title}
      </h2>
      {children}
    </section>
  );
}

interface StatProps {
  label: string;
  figure: string;
  /** Where its details are. */
  to?: string;
  /** Small print under the figure. */
  hint?: string;
  children?: ReactNode;
}

/** One figure, as an item of `Stats`. */
export function Stat({ label, figure, to, hint, children }: StatProps): ReactElement {
  return (
    <li className="card @container relative min-w-0 p-3 text-sm text-soft tabular-nums has-[a:hover]:bg-well lg:p-4">
      {to === undefined ? (
        <span className="font-medium">{label}</span>
      ) : (
        <RowLink to={to}>{label}</RowLink>
      )}{' '}
      <strong
        className="block font-bold tracking-tight text-ink"
        // Sized for the widest system fonts, since an amount must not break across lines.
        style={{ fontSize: `min(1.75rem, ${(148 / Math.max(figure.length, 10)).toFixed(1)}cqw)` }}
      >
        {figure}
      </strong>{' '}
      {hint && <span className="text-xs">{hint}</span>}
      {children}
    </li>
  );
}

export function Stats({ children }: { children: ReactNode }): ReactElement {
  return <ul className="grid grid-cols-2 gap-2 lg:gap-4 xl:grid-cols-4">{children}</ul>;
}
