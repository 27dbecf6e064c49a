import { ChevronDown } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface FoldedProps {
  title: string;
  /** What is filled in, which shows while it is closed. */
  summary: ReactNode;
  className?: string;
  open?: boolean;
  onToggle?: (open: boolean) => void;
  children: ReactNode;
}

/** Optional fields of the give form, behind their heading. */
export function Folded(props: FoldedProps): ReactElement {
  const { title, summary, className = '', open, onToggle, children } = props;
  return (
    <details
      open={open}
      onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}
      className={`group/folded card ${className}`}
    >
      <summary className="flex min-h-14 list-none items-center gap-3 rounded-2xl px-4 py-2 [&::-webkit-details-marker]:hidden">
        <span className="min-w-0 grow font-medium">
          {title} <span className="block truncate text-sm font-normal text-soft">{summary}</span>
        </span>
        <ChevronDown className="size-5 shrink-0 text-soft transition-transform group-open/folded:rotate-180" />
      </summary>
      <div className="flex flex-col gap-4 border-t border-line p-4">{children}</div>
    </details>
  );
}
