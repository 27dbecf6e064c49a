import { skipToken } from '@reduxjs/toolkit/query';
import type { ChurchProfile } from '#common/api/church-profile.ts';
import type { CountKit, getCountKit } from '#common/api/counts.ts';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useFresh, type Fresh } from '#src/lib/use-fresh.ts';
import { useWorksHere } from '../use-works-here.ts';

const KEPT_FRESH_SECONDS = 600;

// It holds the whole roll, so it is not fetched again for every gift, as the church's figures are.
const { useCountKitQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    countKit: build.query(
      cached<typeof getCountKit, string>(
        (church_id) => ({ method: 'GET', path: 'church/counts/kit', query: { church_id } }),
        'session',
      ),
    ),
  }),
});

/** What counting needs, from the device when there is no network. */
export function useKit(churchId: string | undefined): Fresh<CountKit> {
  return useFresh(useCountKitQuery(churchId ?? skipToken, ON_EACH_VISIT));
}

/** Has it on the device before the network goes. */
export function useKeepKit(church: ChurchProfile): void {
  const counts = useWorksHere(church) && church.permissions.count;
  useFresh(
    useCountKitQuery(counts ? church._id : skipToken, {
      refetchOnMountOrArgChange: KEPT_FRESH_SECONDS,
    }),
  );
}
