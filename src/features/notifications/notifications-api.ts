import type { CallOutput } from '#common/api/call.ts';
import type { listNotifications } from '#common/api/profile.ts';
import { api, cached } from '#src/lib/api.ts';
import { useFresh, type Fresh } from '#src/lib/use-fresh.ts';

const { useNotificationsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    notifications: build.query(
      cached<typeof listNotifications, number>(
        (page) => ({ method: 'GET', path: 'auth/notifications', query: { page } }),
        'notifications',
      ),
    ),
  }),
});

export function useNotifications(page: number): Fresh<CallOutput<typeof listNotifications>> {
  return useFresh(useNotificationsQuery(page));
}
