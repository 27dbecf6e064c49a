import { listNotifications } from '#common/identity/api/profile.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { api, cached } from '#src/lib/api.ts';
import { useQueryState, type QueryState } from '#src/lib/use-query-state.ts';

const { useNotificationsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    notifications: build.query(
      cached((page: number) => ({ call: listNotifications, query: { page } }), 'notifications'),
    ),
  }),
});

export function useNotifications(page: number): QueryState<CallOutput<typeof listNotifications>> {
  return useQueryState(useNotificationsQuery(page));
}
