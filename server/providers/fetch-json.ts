export type JsonReply =
  /** `body` is undefined if it was not JSON. */
  | { kind: 'answered'; status: number; headers: Headers; body: unknown }
  /** No connection was made, so nothing was sent. */
  | { kind: 'unreachable'; cause: string }
  | { kind: 'no_answer'; cause: string };

export interface JsonRequest {
  url: string;
  headers: Record<string, string>;
  /** Sent by POST. Without it, the request is a GET. */
  body?: unknown;
  timeoutMs: number;
  /** In place of POST. */
  method?: 'PUT';
}

const NEVER_CONNECTED = new Set([
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'UND_ERR_CONNECT_TIMEOUT',
]);

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown';
  const { cause } = error;
  return cause instanceof Error && 'code' in cause ? String(cause.code) : error.name;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function fetchJson({
  url,
  headers,
  body,
  timeoutMs,
  method,
}: JsonRequest): Promise<JsonReply> {
  try {
    const response = await fetch(url, {
      ...(body === undefined ? {} : { method: method ?? 'POST', body: JSON.stringify(body) }),
      headers: { ...headers, accept: 'application/json', 'content-type': 'application/json' },
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    const { status } = response;
    const parsed = parseJson(await response.text());
    return { kind: 'answered', status, headers: response.headers, body: parsed };
  } catch (error) {
    const cause = causeOf(error);
    return { kind: NEVER_CONNECTED.has(cause) ? 'unreachable' : 'no_answer', cause };
  }
}
