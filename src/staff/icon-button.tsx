import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

/** A small action on a row, which its label names in full. */
export function IconButton({
  icon: Icon,
  label,
  ...rest
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="relative grid size-10 shrink-0 place-items-center rounded-xl text-soft hover:bg-well hover:text-ink disabled:invisible"
      {...rest}
    >
      <Icon className="size-4.5" />
    </button>
  );
}
