import type { ReactElement, ReactNode } from 'react';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { DataAge } from './data-age.tsx';
import { LoadFailure } from './load-failure.tsx';
import { Skeleton } from './skeleton.tsx';

interface LoadedProps<Data> {
  query: QueryState<Data>;
  /** Says how old the device's copy is above it, without waiting for a refresh to fail. */
  ageFirst?: boolean;
  children: (data: Data) => ReactNode;
}

/** The loading, failed and out-of-date states of whatever a screen fetches. */
export function Loaded<Data>({
  query: { data, failure, staleSince, unconfirmedSince, retry },
  ageFirst,
  children,
}: LoadedProps<Data>): ReactElement {
  if (failure) return <LoadFailure failure={failure} onRetry={retry} />;
  if (data === undefined) return <Skeleton />;
  return (
    <>
      {ageFirst && (
        <div className="-my-3.5 flex h-4 items-center justify-end">
          <DataAge since={unconfirmedSince} />
        </div>
      )}
      {children(data)}
      {!ageFirst && <DataAge since={staleSince} />}
    </>
  );
}
