import { createApi, fakeBaseQuery, type BaseQueryApi } from '@reduxjs/toolkit/query/react';
import type { Call, CallOutput } from '#common/platform/api/call.ts';
import { getInstallation } from '#common/platform/api/installation.ts';
import { LIVE_TOPICS, type LiveTopic } from '#common/platform/live.ts';
import { currentOwner, GUEST } from '#src/offline/current-session.ts';
import { urlOf, type Failure } from '#src/offline/exchange.ts';
import { forgetCached, readCached, writeCached } from '#src/offline/query-cache.ts';
import { request, type ApiRequest, type RequestOptions } from '#src/offline/request.ts';
import { withProgressBar } from './activity.ts';

export interface Cached<Data> {
  value: Data;
  fetchedAt: number;
  /** It came from the device, and the network has not confirmed it yet. */
  stored: boolean;
}

export type Result<Data> = { data: Data } | { error: Failure };

/** A query provides the live topic that refreshes it, and its resource, which mutations invalidate. */
export type Tag = LiveTopic | { type: 'resource'; id: string };

/** A resource is named by the `tag` of its calls. */
export function resourceTag(id: string): Tag {
  return { type: 'resource', id };
}

export async function callApi<C extends Call>(
  call: ApiRequest<C>,
  options?: RequestOptions,
): Promise<Result<CallOutput<C>>> {
  const outcome = await withProgressBar(request(call, options));
  return outcome.kind === 'ok' ? { data: outcome.data } : { error: outcome };
}

/** Answers from the device, unless it has nothing or a refresh is asked for. What is fetched is kept. */
export async function deviceFirst<Data>(
  url: string,
  owner: string,
  { forced }: BaseQueryApi,
  fetchNow: () => Promise<Result<Data>>,
): Promise<Result<Cached<Data>>> {
  const kept = forced ? undefined : await readCached(owner, url);
  if (kept) return { data: { value: kept.data as Data, fetchedAt: kept.fetchedAt, stored: true } };
  const result = await fetchNow();
  if ('error' in result) {
    if (result.error.kind === 'refused') await forgetCached(owner, url);
    return result;
  }
  const fetchedAt = Date.now();
  await writeCached({ owner, url, data: result.data, fetchedAt });
  return { data: { value: result.data, fetchedAt, stored: false } };
}

interface CachedEndpoint<C extends Call, Arg> {
  providesTags: (data: unknown, error: unknown, arg: Arg) => Tag[];
  queryFn: (arg: Arg, queryApi: BaseQueryApi) => Promise<Result<Cached<CallOutput<C>>>>;
}

/**
 * An endpoint that answers from Dexie at once. `useQueryState` then refreshes it behind. With a topic it
 * is the signed-in user's own: it is kept under their name, and refetched when the topic is announced.
 */
export function cached<C extends Call, Arg = void>(
  callFor: (arg: Arg) => ApiRequest<C>,
  topic?: LiveTopic,
): CachedEndpoint<C, NoInfer<Arg>> {
  return {
    providesTags: (_data, _error, arg) =>
      topic ? [topic, resourceTag(callFor(arg).call.tag)] : [],
    queryFn(arg, queryApi) {
      const [call, owner] = [callFor(arg), topic ? currentOwner() : GUEST];
      return deviceFirst(urlOf(call), owner, queryApi, () => callApi(call, { owner }));
    },
  };
}

export const api = createApi({
  baseQuery: fakeBaseQuery<Failure>(),
  tagTypes: [...LIVE_TOPICS, 'resource'],
  endpoints: (build) => ({
    installation: build.query(cached(() => ({ call: getInstallation }))),
  }),
});

export type ApiState = Record<typeof api.reducerPath, ReturnType<typeof api.reducer>>;
