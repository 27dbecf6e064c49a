import { useEffect, useEffectEvent } from 'react';
import { SECOND_MS } from '#common/platform/durations.ts';
import { useRefreshStaffQueries } from './staff-queries.ts';

const EVERY_MS = SECOND_MS;

/** Asks again and again while work goes on, and has every list refreshed when it ends. */
export function usePolling(working: boolean, refetch: () => void): void {
  const poll = useEffectEvent(refetch);
  const ended = useEffectEvent(useRefreshStaffQueries());
  useEffect(() => {
    if (!working) return undefined;
    const timer = setInterval(() => poll(), EVERY_MS);
    return () => {
      clearInterval(timer);
      ended();
    };
  }, [working]);
}
