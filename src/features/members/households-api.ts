import { skipToken } from '@reduxjs/toolkit/query';
import { listOwnHouseholds } from '#common/members/api/households.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';

const { useOwnHouseholdsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    ownHouseholds: build.query(cached(() => ({ call: listOwnHouseholds, query: {} }), 'giving')),
  }),
});

/** The signed-in member's households, which the device keeps. A guest has none. */
export function useOwnHouseholds(
  when: object = ON_EACH_VISIT,
): QueryState<CallOutput<typeof listOwnHouseholds>> {
  return useQueryState(useOwnHouseholdsQuery(useSignal(session) ? undefined : skipToken, when));
}
