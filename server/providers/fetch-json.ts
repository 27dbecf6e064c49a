import http from 'node:http';
import https from 'node:https';

export type JsonReply =
  /** `body` is undefined if it was not JSON. */
  | { kind: 'answered'; status: number; headers: Pick<Headers, 'get'>; body: unknown }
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

const ALWAYS_SENT = {
  accept: 'application/json',
  'content-type': 'application/json',
  'user-agent': 'Offertory',
};

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Through `node:http`, since `fetch` would take a tenth of a gift's processor time. It follows no redirect. */
export function fetchJson({
  url,
  headers,
  body,
  timeoutMs,
  method,
}: JsonRequest): Promise<JsonReply> {
  const replying = new Promise<JsonReply>((resolve) => {
    const secure = new URL(url).protocol === 'https:';
    let connected = false;
    const end = (reply: JsonReply): void => {
      clearTimeout(timer);
      resolve(reply);
    };
    const fail = (error: NodeJS.ErrnoException): void =>
      end({ kind: connected ? 'no_answer' : 'unreachable', cause: error.code ?? error.message });

    const request = (secure ? https : http).request(url, {
      method: body === undefined ? 'GET' : (method ?? 'POST'),
      headers: { ...headers, ...ALWAYS_SENT },
    });
    const timer = setTimeout(() => {
      fail(new Error('TimeoutError'));
      request.destroy();
    }, timeoutMs);
    request.on('socket', (socket) => {
      // Any connection counts, even one whose handshake fails: a doubt must never pass for "not sent".
      if (socket.connecting) socket.once('connect', () => (connected = true));
      else connected = true;
    });
    request.on('error', fail).on('response', (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
      response.on('error', fail).on('end', () =>
        end({
          kind: 'answered',
          status: response.statusCode ?? 0,
          headers: { get: (name) => response.headers[name.toLowerCase()]?.toString() ?? null },
          body: parseJson(text),
        }),
      );
    });
    request.end(JSON.stringify(body));
  });
  // A request that cannot be built, as with a stray character in a key, throws.
  return replying.catch((error: Error) => ({ kind: 'no_answer', cause: error.name }));
}
