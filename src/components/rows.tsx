import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';

export function Rows({ title, children }: { title?: string; children: ReactNode }): ReactElement {
  return (
    <section>
      {title && <h2 className="mb-1.5 text-sm font-semibold">{title}</h2>}
      <ul className="card divide-y divide-line overflow-hidden">{children}</ul>
    </section>
  );
}

interface RowProps {
  icon?: LucideIcon;
  label: string;
  detail?: ReactNode;
  /** Shown at the end, in place of the arrow. */
  end?: ReactNode;
  to?: string;
  onClick?: () => void;
}

const ROW = 'flex min-h-14 w-full items-center gap-3 px-4 py-2.5 text-left -outline-offset-2';

/** A line of a list: a link, a button, or neither. */
export function Row({ icon: Icon, label, detail, end, to, onClick }: RowProps): ReactElement {
  const content = (
    <>
      {Icon && <Icon className="size-5 shrink-0 text-soft" />}
      <span className="min-w-0 grow font-medium">
        {label} {detail && <span className="block text-sm font-normal text-soft">{detail}</span>}
      </span>
      {end ?? ((to ?? onClick) && <ChevronRight className="size-5 shrink-0 text-soft" />)}
    </>
  );
  const active = { className: `${ROW} hover:bg-well`, onClick };
  if (to !== undefined)
    return (
      <li>
        <Link to={to} {...active}>
          {content}
        </Link>
      </li>
    );
  return (
    <li>
      {onClick ? (
        <button type="button" {...active}>
          {content}
        </button>
      ) : (
        <div className={ROW}>{content}</div>
      )}
    </li>
  );
}
