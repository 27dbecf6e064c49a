import { expect } from 'vitest';
import { withVersion } from './read-version.ts';

/** Calls the API with a bearer, or with none. A body goes as JSON unless it is a form or bytes. */
export function clientOf(origin, bearer?, headers = {}) {
  async function send(method, path, given?) {
    const body = await withVersion(
      async (from) => (await send('GET', from)).body,
      method,
      path,
      given,
    );
    const raw = body === undefined || body instanceof FormData || Buffer.isBuffer(body);
    const response = await fetch(`${origin}/api/v2/${path}`, {
      method,
      headers: {
        ...(bearer && { authorization: `Bearer ${bearer}` }),
        ...(!raw && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: raw ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(bytes.toString()) : bytes,
    };
  }
  return {
    send,
    get: (path) => send('GET', path),
    post: (path, body?) => send('POST', path, body),
    put: (path, body) => send('PUT', path, body),
  };
}

/** The body of an answer that must succeed. */
export async function ok(answering) {
  const { status, body } = await answering;
  expect(status, JSON.stringify(body)).toBe(200);
  return body;
}

/** An answer's error code, or `ok`. */
export async function outcome(answering) {
  const { status, body } = await answering;
  return status === 200 ? 'ok' : body.code;
}
