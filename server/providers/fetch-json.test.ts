import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { fetchJson } from './fetch-json.ts';

async function provider(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  const ask = (timeoutMs = 60_000) =>
    fetchJson({ url, headers: {}, body: { to: 'Ɔsɛe' }, timeoutMs });
  return { url, ask, stop };
}

test('a reply is read whole, with its headers, and a redirect is not followed', async () => {
  const { ask } = await provider((request, response) =>
    request.pipe(response.writeHead(302, { Location: '/elsewhere' })),
  );
  const reply = await ask();
  expect(reply).toMatchObject({ kind: 'answered', status: 302, body: { to: 'Ɔsɛe' } });
  expect([reply.headers.get('Location'), reply.headers.get('retry-after')]).toEqual([
    '/elsewhere',
    null,
  ]);
});

test('only a request that never had a connection counts as not sent', async () => {
  const { ask, stop } = await provider(() => undefined);
  await stop();
  expect(await ask()).toEqual({ kind: 'unreachable', cause: 'ECONNREFUSED' });
});

test.for([
  ['is cut before any reply', (response) => response.destroy()],
  [
    'is cut in the middle of its reply',
    (response) => response.write('{', () => response.destroy()),
  ],
])('a request that %s is unknown, on a new connection and on a kept one', async ([, breakOff]) => {
  const fates = [breakOff, (response) => response.end('{}'), breakOff];
  const { ask } = await provider((_request, response) => fates.shift()(response));
  const kinds = [(await ask()).kind, (await ask()).kind, (await ask()).kind];
  expect(kinds).toEqual(['no_answer', 'answered', 'no_answer']);
});

test('a request on a kept connection that runs out of time is unknown', async () => {
  const fates = [(response) => response.end('{}'), (response) => response.write('{')];
  const { ask } = await provider((_request, response) => fates.shift()(response));
  await ask();
  expect(await ask(50)).toEqual({ kind: 'no_answer', cause: 'TimeoutError' });
});

test('a key that no header can hold gives a reply, and no exception', async () => {
  const { url } = await provider(() => undefined);
  const reply = await fetchJson({ url, headers: { 'api-key': 'a\nb' }, timeoutMs: 60_000 });
  expect(reply).toEqual({ kind: 'no_answer', cause: 'TypeError' });
});
