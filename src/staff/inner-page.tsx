import { ChevronLeft } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Page } from '#src/components/page.tsx';

interface InnerPageProps {
  title: string;
  /** The list that it belongs to. */
  up: { to: string; label: string };
  wide?: boolean;
  children: ReactNode;
}

/** The screen of one record, with the way back to its list. */
export function InnerPage({ title, up, wide = true, children }: InnerPageProps): ReactElement {
  return (
    <Page title={title} heading="own" wide={wide}>
      <div>
        <Link
          to={up.to}
          className="-ml-1 inline-flex min-h-8 items-center text-sm font-medium text-accent"
        >
          <ChevronLeft className="size-4" />
          {up.label}
        </Link>
        <h1 className="text-2xl font-bold tracking-tight">{title}</h1>
      </div>
      {children}
    </Page>
  );
}
