import { createApi, fakeBaseQuery, type BaseQueryApi } from '@reduxjs/toolkit/query/react';
import type { Call, CallOutput } from '#common/api/call.ts';
import type { getInstallation } from '#common/api/installation.ts';
import { forgetCached, readCached, writeCached } from '#src/offline/query-cache.ts';
import { request, urlOf, type ApiRequest, type Failure } from '#src/offline/request.ts';
import { tracked } from './activity.ts';

export interface Cached<Data> {
  value: Data;
  fetchedAt: number;
  /** It came from the device, and the network has not confirmed it yet. */
  stored: boolean;
}

type Result<Data> = { data: Data } | { error: Failure };

export async function ask<C extends Call>(call: ApiRequest<C>): Promise<Result<CallOutput<C>>> {
  const outcome = await tracked(request(call));
  return outcome.kind === 'ok' ? { data: outcome.data } : { error: outcome };
}

async function askCached<C extends Call>(
  call: ApiRequest<C>,
  { forced }: BaseQueryApi,
): Promise<Result<Cached<CallOutput<C>>>> {
  const url = urlOf(call);
  const kept = forced ? undefined : await readCached(url);
  if (kept)
    return { data: { value: kept.data as CallOutput<C>, fetchedAt: kept.fetchedAt, stored: true } };

  const result = await ask(call);
  if ('error' in result) {
    if (result.error.kind === 'refused') await forgetCached(url);
    return result;
  }
  const fetchedAt = Date.now();
  await writeCached(url, result.data, fetchedAt);
  return { data: { value: result.data, fetchedAt, stored: false } };
}

interface CachedEndpoint<C extends Call, Arg> {
  queryFn: (arg: Arg, queryApi: BaseQueryApi) => Promise<Result<Cached<CallOutput<C>>>>;
}

/** An endpoint that answers from Dexie at once. `useFresh` then refreshes it behind. */
export function cached<C extends Call, Arg>(
  callFor: (arg: Arg) => ApiRequest<C>,
): CachedEndpoint<C, Arg> {
  return { queryFn: (arg, queryApi) => askCached(callFor(arg), queryApi) };
}

export const api = createApi({
  baseQuery: fakeBaseQuery<Failure>(),
  endpoints: (build) => ({
    installation: build.query(
      cached<typeof getInstallation, void>(() => ({ method: 'GET', path: 'installation' })),
    ),
  }),
});
