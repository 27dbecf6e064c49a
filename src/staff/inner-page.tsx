import { ChevronLeft } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import type { QueryState } from '#src/lib/use-query-state.ts';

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

interface RecordPageProps<Data> extends Pick<InnerPageProps, 'up'> {
  query: QueryState<Data>;
  titleOf: (record: Data) => string;
  children: (record: Data) => ReactNode;
}

/** An `InnerPage` that loads its record. Until then it has its list's title. */
export function RecordPage<Data>({
  query,
  titleOf,
  up,
  children,
}: RecordPageProps<Data>): ReactElement {
  return (
    <InnerPage title={query.data ? titleOf(query.data) : up.label} up={up}>
      <Loaded query={query}>{children}</Loaded>
    </InnerPage>
  );
}
