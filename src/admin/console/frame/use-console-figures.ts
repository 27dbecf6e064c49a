import { skipToken } from '@reduxjs/toolkit/query';
import type { Call, CallOutput } from '#common/platform/api/call.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { api, resourceTag, type Cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';
import { request, type ApiRequest } from '#src/offline/request.ts';

const { useConsoleQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    console: build.query<Cached<unknown>, ApiRequest<Call>>({
      providesTags: (_data, _error, { call }) => ['church', 'console', resourceTag(call.tag)],
      async queryFn(call) {
        const outcome = await request(call);
        return outcome.kind === 'ok'
          ? { data: { value: outcome.data, fetchedAt: Date.now(), stored: false } }
          : { error: outcome };
      },
    }),
  }),
});

/** Nothing announces that someone has left, or that a day has passed. */
const OPTIONS = { ...ON_EACH_VISIT, pollingInterval: MINUTE_MS, skipPollingIfUnfocused: true };

/** For figures that follow the whole installation. They refresh often, and so show no progress bar. */
export function useConsoleFigures<C extends Call>(
  call: ApiRequest<C> | null,
): QueryState<CallOutput<C>> {
  const query: QueryState<unknown> = useQueryState(useConsoleQuery(call ?? skipToken, OPTIONS));
  return query as QueryState<CallOutput<C>>;
}
