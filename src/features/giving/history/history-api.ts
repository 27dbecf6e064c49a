import { api, deviceFirst, resourceTag, type ApiState, type Cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';
import { currentOwner } from '#src/offline/current-session.ts';
import { HISTORY_KEY, syncHistory, type GiftHistory } from './sync-history.ts';

const { useHistoryQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    history: build.query<Cached<GiftHistory>, void>({
      providesTags: ['giving', resourceTag('gifts')],
      // Comparing thousands of rows with the last would cost more than drawing the few that show.
      structuralSharing: false,
      queryFn(_nothing, queryApi) {
        const owner = currentOwner();
        // Rows that have not changed stay the same objects, and so are not drawn again.
        const { queries } = (queryApi.getState() as ApiState).api;
        const shown = queries[queryApi.queryCacheKey ?? '']?.data as
          | Cached<GiftHistory>
          | undefined;
        return deviceFirst(HISTORY_KEY, owner, queryApi, () => syncHistory(owner, shown?.value));
      },
    }),
  }),
});

export function useHistory(when: object = ON_EACH_VISIT): QueryState<GiftHistory> {
  return useQueryState(useHistoryQuery(undefined, when));
}
