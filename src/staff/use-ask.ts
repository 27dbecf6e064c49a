import { skipToken } from '@reduxjs/toolkit/query';
import { useDispatch } from 'react-redux';
import type { Call, CallOutput } from '#common/api/call.ts';
import { api, ask, cached, type Cached, type Result } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useFresh, type Fresh } from '#src/lib/use-fresh.ts';
import type { ApiRequest } from '#src/offline/request.ts';

function justFetched(value: unknown): Cached<unknown> {
  return { value, fetchedAt: Date.now(), stored: false };
}

async function askAfresh(call: ApiRequest<Call>): Promise<Result<Cached<unknown>>> {
  const result = await ask(call);
  return 'error' in result ? result : { data: justFetched(result.data) };
}

const staffApi = api.injectEndpoints({
  endpoints: (build) => ({
    kept: build.query(cached<Call, ApiRequest<Call>>((call) => call, 'church')),
    // An answer that no screen shows is not refreshed either, so it is dropped at once.
    passing: build.query({ providesTags: ['church'], queryFn: askAfresh, keepUnusedDataFor: 0 }),
    listed: build.query({ providesTags: ['church'], queryFn: askAfresh }),
  }),
});

const { useKeptQuery, usePassingQuery, useListedQuery } = staffApi;

/** Figures that are kept on the device, so that their screen opens with no network. */
export function useKept<C extends Call>(call: ApiRequest<C>): Fresh<CallOutput<C>> {
  const query: Fresh<unknown> = useFresh(useKeptQuery(call, ON_EACH_VISIT));
  return query as Fresh<CallOutput<C>>;
}

/**
 * For what may name people, and so is never kept on the device. It refreshes live, and never gives
 * what an earlier visit fetched, so a form can start from it.
 */
export function useAsk<C extends Call>(call: ApiRequest<C> | null): Fresh<CallOutput<C>> {
  const query: Fresh<unknown> = useFresh(usePassingQuery(call ?? skipToken, ON_EACH_VISIT));
  return query as Fresh<CallOutput<C>>;
}

/** For a change that answers with the whole record: makes that what `useAsk` gives, so that no screen needs its own copy. */
export function useSetAnswer<C extends Call>(arg: ApiRequest<C>): (answer: CallOutput<C>) => void {
  const dispatch = useDispatch();
  return (answer) =>
    void dispatch(
      staffApi.util.upsertQueryEntries([
        { endpointName: 'passing', arg, value: justFetched(answer) },
      ]),
    );
}

/** As `useAsk`, but the last visit's rows show until fresh ones come, so that Back keeps its place in a list. */
export function useListed<C extends Call>(call: ApiRequest<C> | null): Fresh<CallOutput<C>> {
  const query: Fresh<unknown> = useFresh(useListedQuery(call ?? skipToken, ON_EACH_VISIT));
  return query as Fresh<CallOutput<C>>;
}

/** Gives what to call after a change, so that every staff screen shows it at once. */
export function useRefresh(): () => void {
  const dispatch = useDispatch();
  return () => void dispatch(api.util.invalidateTags(['church']));
}
