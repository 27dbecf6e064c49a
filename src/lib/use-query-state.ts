import { useEffect } from 'react';
import { SECOND_MS } from '#common/platform/durations.ts';
import { reachable, type Failure } from '#src/offline/exchange.ts';
import type { Cached } from './api.ts';
import { useSignal } from './use-signal.ts';

const RETRY_MS = 20 * SECOND_MS;

/** Query options for a list that may have changed since its screen was last open. */
export const ON_EACH_VISIT = { refetchOnMountOrArgChange: 0.001 };
/** For a reader that is content with what another has just fetched. */
export const ONCE = {};

interface CachedQuery<Data> {
  currentData?: Cached<Data>;
  error?: unknown;
  isFetching: boolean;
  refetch: () => unknown;
}

export interface QueryState<Data> {
  data?: Data;
  /** Set when there is no data to show, and a request has said why. */
  failure?: Failure;
  /** Set when the data could not be refreshed: when it was fetched. */
  staleSince?: number;
  /** Set while the data is only the device's, or stale: when it was fetched. */
  unconfirmedSince?: number;
  /** The data is the network's, not the device's. */
  confirmed: boolean;
  retry: () => void;
}

/** Refreshes what came from the device, and keeps trying while the network does not answer. */
export function useQueryState<Data>({
  currentData,
  error,
  isFetching,
  refetch,
}: CachedQuery<Data>): QueryState<Data> {
  const failure = error as Failure | undefined;
  const online = useSignal(reachable);
  const unconfirmed = currentData?.stored === true && !failure && !isFetching;
  const unanswered = failure !== undefined && failure.kind !== 'refused';

  useEffect(() => {
    if (unconfirmed) refetch();
  }, [unconfirmed, refetch]);

  useEffect(() => {
    if (!unanswered) return undefined;
    const retry = (): void => void refetch();
    const timer = setInterval(retry, RETRY_MS);
    window.addEventListener('online', retry);
    const unsubscribe = online ? undefined : reachable.subscribe(retry);
    return () => {
      clearInterval(timer);
      window.removeEventListener('online', retry);
      unsubscribe?.();
    };
  }, [unanswered, online, refetch]);

  const data = failure?.kind === 'refused' ? undefined : currentData?.value;
  return {
    data,
    failure: data === undefined ? failure : undefined,
    confirmed: data !== undefined && currentData?.stored === false && !isFetching,
    staleSince: unanswered ? currentData?.fetchedAt : undefined,
    unconfirmedSince: unanswered || currentData?.stored ? currentData?.fetchedAt : undefined,
    retry: () => void refetch(),
  };
}
