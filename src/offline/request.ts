import type { Call, CallInput, CallOutput } from '#common/api/call.ts';
import { API_BASE, API_HEADER } from '#common/api/wire.ts';
import { SECOND_MS } from '#common/durations.ts';
import type { ErrorBody, ErrorCode } from '#common/errors.ts';
import { createSignal } from './signal.ts';

export const REQUEST_TIMEOUT_MS = 15 * SECOND_MS;

/** A call with its input. The method and path are checked against the call's definition. */
export type ApiRequest<C extends Call> = Pick<C, 'method' | 'path'> & CallInput<C>;

export type Failure =
  /** Our API read the request and said no. Sending it again will not help. */
  | { kind: 'refused'; code: ErrorCode; field?: string }
  /** Nothing is known: no network, a portal's page, or our API asking us to come back. */
  | { kind: 'unanswered'; code?: ErrorCode; retryAfterMs?: number };

export type Outcome<Data> = { kind: 'ok'; data: Data } | Failure;

/** Whether the last request reached our API. The browser's own opinion is not asked. */
export const reachable = createSignal(true);

const COME_BACK_LATER = [401, 408, 429];

interface Parts {
  method: string;
  path: string;
  params?: Record<string, string>;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
}

export function urlOf(call: Pick<Call, 'path'>): string {
  const { path, params = {}, query = {} } = call as Parts;
  const filled = path.replace(/:(\w+)/gu, (_, name: string) =>
    encodeURIComponent(params[name] ?? ''),
  );
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  return `${API_BASE}/${filled}?${search.toString()}`.replace(/\?$/u, '');
}

async function exchange(parts: Parts, signal: AbortSignal): Promise<Outcome<unknown> | null> {
  const { method, body } = parts;
  const response = await fetch(urlOf(parts), {
    method,
    signal,
    redirect: 'error',
    ...(body !== undefined && {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    }),
  });
  if (!response.headers.has(API_HEADER)) return null;
  const data: unknown = await response.json();
  if (response.ok) return { kind: 'ok', data };

  const { code, details } = data as ErrorBody;
  if (response.status < 500 && !COME_BACK_LATER.includes(response.status)) {
    return { kind: 'refused', code, field: details?.[0]?.field };
  }
  const retryAfterMs = Number(response.headers.get('retry-after')) * SECOND_MS || undefined;
  return { kind: 'unanswered', code, retryAfterMs };
}

/** Never throws. Only our API's own answer counts: it alone carries our header. */
export async function request<C extends Call>(
  call: ApiRequest<C>,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Outcome<CallOutput<C>>> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), REQUEST_TIMEOUT_MS);
  signal?.addEventListener('abort', () => timeout.abort());
  const outcome = await exchange(call, timeout.signal).catch(() => null);
  clearTimeout(timer);
  if (!signal?.aborted) reachable.set(outcome !== null);
  return (outcome as Outcome<CallOutput<C>> | null) ?? { kind: 'unanswered' };
}
