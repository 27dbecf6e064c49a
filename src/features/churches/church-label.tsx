import { Church } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { PublicChurch } from '#common/churches/api/churches.ts';

interface ChurchLabelProps {
  church: PublicChurch;
  children?: ReactNode;
}

/** A church's name, with enough of its place to tell it from others of that name. */
export function ChurchLabel({ church, children }: ChurchLabelProps): ReactElement {
  const place = [church.town, church.parent_name].filter(Boolean).join(' · ');
  return (
    <div className="flex min-w-0 grow items-center gap-3">
      <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent-wash text-accent">
        <Church className="size-5" />
      </span>
      <div className="min-w-0">
        <p className="leading-snug font-semibold">{church.name}</p>
        <p className="text-sm leading-snug text-soft">{place}</p>
        {children}
      </div>
    </div>
  );
}
