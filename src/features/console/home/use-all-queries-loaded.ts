import { QueryStatus } from '@reduxjs/toolkit/query';
import { useEffect, useState } from 'react';
import { useSelector } from 'react-redux';
import type { ApiState } from '#src/lib/api.ts';

const MOST_WAIT_MS = 1500;

function awaitsFirstAnswer(state: ApiState): boolean {
  return Object.values(state.api.queries).some(
    (query) => query?.status === QueryStatus.pending && query.data === undefined,
  );
}

/**
 * Turns true, for good, once `ready` is and every query has its first answer or has had a moment more.
 * Cards that appeared one by one would move each other under the thumb.
 */
export function useAllQueriesLoaded(ready: boolean): boolean {
  const [arrived, setArrived] = useState(false);
  const complete = useSelector(
    (state: ApiState) => arrived || (ready && !awaitsFirstAnswer(state)),
  );
  if (complete && !arrived) setArrived(true);
  useEffect(() => {
    if (!ready) return undefined;
    const timer = setTimeout(() => setArrived(true), MOST_WAIT_MS);
    return () => clearTimeout(timer);
  }, [ready]);
  return complete;
}
