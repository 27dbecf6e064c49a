import type { ReactElement, ReactNode } from 'react';
import type { Fresh } from '#src/lib/use-fresh.ts';
import { DataAge } from './data-age.tsx';
import { LoadFailure } from './load-failure.tsx';
import { Skeleton } from './skeleton.tsx';

interface LoadedProps<Data> {
  query: Fresh<Data>;
  children: (data: Data) => ReactNode;
}

/** The loading, failed and out-of-date states of whatever a screen fetches. */
export function Loaded<Data>({
  query: { data, failure, staleSince, retry },
  children,
}: LoadedProps<Data>): ReactElement {
  if (failure) return <LoadFailure failure={failure} onRetry={retry} />;
  if (data === undefined) return <Skeleton />;
  return (
    <>
      {children(data)}
      <DataAge since={staleSince} />
    </>
  );
}
