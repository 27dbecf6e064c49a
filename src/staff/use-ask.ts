import { skipToken } from '@reduxjs/toolkit/query';
import { useDispatch } from 'react-redux';
import type { Call, CallOutput } from '#common/api/call.ts';
import { api, ask, cached, type Cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useFresh, type Fresh } from '#src/lib/use-fresh.ts';
import type { ApiRequest } from '#src/offline/request.ts';

const { useKeptQuery, usePassingQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    kept: build.query(cached<Call, ApiRequest<Call>>((call) => call, 'church')),
    passing: build.query<Cached<unknown>, ApiRequest<Call>>({
      providesTags: ['church'],
      async queryFn(call) {
        const result = await ask(call);
        return 'error' in result
          ? result
          : { data: { value: result.data, fetchedAt: Date.now(), stored: false } };
      },
    }),
  }),
});

/** Figures that are kept on the device, so that their screen opens with no network. */
export function useKept<C extends Call>(call: ApiRequest<C>): Fresh<CallOutput<C>> {
  const query: Fresh<unknown> = useFresh(useKeptQuery(call, ON_EACH_VISIT));
  return query as Fresh<CallOutput<C>>;
}

/** For what may name people, and so is never kept on the device. It refreshes live. */
export function useAsk<C extends Call>(call: ApiRequest<C> | null): Fresh<CallOutput<C>> {
  const query: Fresh<unknown> = useFresh(usePassingQuery(call ?? skipToken, ON_EACH_VISIT));
  return query as Fresh<CallOutput<C>>;
}

/** Gives what to call after a change, so that every staff screen shows it at once. */
export function useRefresh(): () => void {
  const dispatch = useDispatch();
  return () => void dispatch(api.util.invalidateTags(['church']));
}
