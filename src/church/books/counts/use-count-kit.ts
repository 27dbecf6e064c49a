import { skipToken } from '@reduxjs/toolkit/query';
import { getCountKit, type CountKit } from '#common/books/api/counts.ts';
import type { ChurchProfile } from '#common/churches/api/church-profile.ts';
import { useHasDirectRole } from '#src/church/use-has-direct-role.ts';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';

const KEPT_FRESH_SECONDS = 600;

// It holds the whole roll, so it is not fetched again for every change, as the church's figures are.
const { useCountKitQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    countKit: build.query({
      ...cached((church_id: string) => ({ call: getCountKit, query: { church_id } }), 'session'),
      providesTags: ['session'],
    }),
  }),
});

/** The members, offering types and counters that a count needs. It works offline. */
export function useCountKit(churchId: string | undefined): QueryState<CountKit> {
  return useQueryState(useCountKitQuery(churchId ?? skipToken, ON_EACH_VISIT));
}

/** Caches the kit on the device before the network goes. */
export function usePrefetchCountKit(church: ChurchProfile): void {
  const counts = useHasDirectRole(church) && church.permissions.count;
  useQueryState(
    useCountKitQuery(counts ? church._id : skipToken, {
      refetchOnMountOrArgChange: KEPT_FRESH_SECONDS,
    }),
  );
}
