import type { ReactElement, ReactNode } from 'react';
import { useInstallation } from '#src/lib/use-installation.ts';

interface PageProps {
  title: string;
  /** `own` if the content brings the page's heading. */
  heading?: 'shown' | 'wide_only' | 'own';
  /** It takes the whole width of a desk's screen. */
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, heading = 'shown', wide, children }: PageProps): ReactElement {
  const { name } = useInstallation();
  const hiding = heading === 'wide_only' ? 'max-lg:sr-only' : '';
  return (
    <div data-wide={wide} className="flex grow flex-col gap-4">
      <title>{`${title} · ${name}`}</title>
      {heading !== 'own' && (
        <h1 className={`text-2xl font-bold tracking-tight ${hiding}`}>{title}</h1>
      )}
      {children}
    </div>
  );
}
