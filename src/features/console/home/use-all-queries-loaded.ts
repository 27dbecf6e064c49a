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
 * Turns true, for good, once every query has its first answer or has had a moment more.
 * Cards that appeared one by one would move each other under the thumb.
 */
export function useAllQueriesLoaded(): boolean {
  const [phase, setPhase] = useState<'mounting' | 'waiting' | 'arrived'>('mounting');
  const complete = useSelector(
    (state: ApiState) => phase === 'arrived' || (phase === 'waiting' && !awaitsFirstAnswer(state)),
  );
  if (complete && phase !== 'arrived') setPhase('arrived');
  useEffect(() => {
    // The cards' queries begin as they mount, so until then there is none to wait for.
    const timers = [
      setTimeout(() => setPhase('waiting')),
      setTimeout(() => setPhase('arrived'), MOST_WAIT_MS),
    ];
    return () => timers.forEach((timer) => clearTimeout(timer));
  }, []);
  return complete;
}
