import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { getInstallation } from '#common/platform/api/installation.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { storeServerErrors } from '#server/console/records/store-errors.ts';
import { serveMetrics } from '#server/metrics/serve-metrics.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { WALLET } from '#server/testing/test-app.ts';
import { test } from '#server/testing/test-church.ts';
import { measured } from '../metrics.ts';
import { buildServer, requestIds } from './build-server.ts';

const TOKEN = 'a-token-for-the-tests';

/** A server of its own, with one route, and a database that can be taken away. */
async function smallServer(app, { token, handle = () => ({}) }) {
  const state = { down: false };
  const db = new Proxy(app.ctx.db, {
    get: (real, name) =>
      state.down && name === 'execute' ? () => Promise.reject(new Error('Down')) : real[name],
  });
  const ctx = { ...app.ctx, db };
  const routes = [{ call: getInstallation, handle }];
  const server = await buildServer(ctx, { routes, admit: async () => undefined }, null);
  serveMetrics(server, ctx, app.database, token);
  const origin = await server.listen({ port: 0, host: '127.0.0.1' });
  onTestFinished(() => server.close());
  const get = (path, headers?) => fetch(origin + path, { headers });
  const health = () =>
    Promise.all(['/livez', '/readyz', '/healthz'].map(async (path) => (await get(path)).status));
  return { server, state, get, health };
}

test('a process is alive throughout, and ready only with its database and until it is told to stop', async ({
  app,
}) => {
  const answer = (await app.get('installation')).body;
  const gate = new EventTarget();
  const handle = vi.fn(() => once(gate, 'open').then(() => answer));
  const { server, state, get, health } = await smallServer(app, { handle });
  expect(await health()).toEqual([200, 200, 200]);
  state.down = true;
  expect([await health(), await health()]).toEqual([
    [200, 503, 503],
    [200, 503, 503],
  ]);
  expect(app.logs.filter((line) => line.includes('not answering'))).toHaveLength(1);
  state.down = false;
  expect(await health()).toEqual([200, 200, 200]);

  server.stopBeingReady();
  expect(await health()).toEqual([200, 503, 503]);
  const inProgress = get('/api/v2/installation');
  await vi.waitFor(() => expect(handle).toHaveBeenCalled(), { timeout: 60_000 });
  const closed = server.close();
  expect(await health()).toEqual([200, 503, 503]);
  const late = await get('/api/v2/installation');
  expect([late.status, late.headers.get('retry-after'), (await late.json()).code]).toEqual([
    503,
    '1',
    'unavailable',
  ]);
  gate.dispatchEvent(new Event('open'));
  expect(await (await inProgress).json()).toEqual(answer);
  await closed;
});

test('metrics need their token, follow what happens, and name no gift and no giver', async ({
  app,
  office,
}) => {
  expect((await (await smallServer(app, {})).get('/metrics')).status).toBe(404);
  const { get, state } = await smallServer(app, { token: TOKEN });
  for (const headers of [{}, { authorization: 'Bearer another' }])
    expect((await get('/metrics', headers)).status).toBe(401);
  async function scrape() {
    const text = await (await get('/metrics', { authorization: `Bearer ${TOKEN}` })).text();
    const samples = [...text.matchAll(/^(?:offertory_)?(\w.*) (\S+)$/gm)];
    return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
  }
  const before = await scrape();

  const paid = await app.give(app.gift());
  await app.act(paid, 'approve');
  await app.get(`church/verify/${app.grace._id}`);
  await app.get(`nowhere/${paid.reference}`);
  await ok(office.as('admin').post('admin/ledger-checks'));
  await app.sweep();
  await app.act(await app.give(app.gift()), 'approve');
  app.ctx.config.gatewayCallsPerMinute.charge = 0;
  await app.give(app.gift());
  const failing = measured({
    name: 'failing',
    everyMs: 1,
    run: () => Promise.reject(new Error('No')),
  });
  await expect(failing.run()).rejects.toThrow('No');
  app.pass(MINUTE_MS);

  const after = await scrape();
  const rise = (name) => after[name] - (before[name] ?? 0);
  expect(
    [
      'http_requests_total{method="GET",route="/api/v2/church/verify/:id",status="200"}',
      'http_requests_total{method="any",route="none",status="404"}',
      'http_request_seconds_count{method="POST",route="/api/v2/give/initialize"}',
      'gateway_calls_total{endpoint="charge",outcome="ok"}',
      'gateway_calls_total{endpoint="charge",outcome="over_budget"}',
      'sweeper_failures_total{sweeper="failing"}',
    ].map(rise),
  ).toEqual([1, 1, 3, 2, 1, 1]);
  expect(after).toMatchObject({
    database_up: 1,
    'recent_gifts{status="success"}': 2,
    'recent_gifts{status="awaiting_giver"}': 1,
    'recent_gifts{status="failed"}': 0,
    'queue_lag_seconds{work="messages"}': 60,
    'queue_lag_seconds{work="recurring"}': 0,
    ledger_check_broken_rules: 0,
    ledger_check_timestamp_seconds: Date.parse('2027-01-03T09:41:00Z') / 1000,
    process_resident_memory_bytes: expect.any(Number),
  });
  expect(after['sweeper_lag_seconds{sweeper="failing"}']).toBeGreaterThan(0);
  expect('database_connections{state="waiting"}' in after).toBe(app.database.engine === 'postgres');
  for (const secret of [paid.reference, app.grace._id, WALLET.slice(1)])
    expect(Object.keys(after).join()).not.toContain(secret);

  state.down = true;
  expect(await scrape()).toMatchObject({ database_up: 0 });
});

test('every answer has an id, by which an admin finds the error that a user met', async ({
  app,
  office,
}) => {
  const idOf = async (path, given?) => {
    const headers = given === undefined ? {} : { 'x-request-id': given };
    return (await fetch(app.origin + path, { headers })).headers.get('x-request-id');
  };
  for (const path of [
    '/healthz',
    '/nowhere',
    '/api/v2/regions',
    '/api/v2/church/verify/%E0%A4%A',
  ]) {
    expect(await idOf(path)).toMatch(/^[\da-f-]{36}$/);
    expect(await idOf(path, 'from-the-proxy')).toBe('from-the-proxy');
  }
  expect(await idOf('/healthz', 'has "odd" letters')).toMatch(/^[\da-f-]{36}$/);

  await app.rows('alter table people add constraint broken check (false) not valid');
  const fail = () => app.post('give/initialize', app.gift());
  const failures = [await fail(), await fail()];
  await app.rows('alter table people drop constraint broken');
  await storeServerErrors(app.ctx);
  const find = (q) => office.as('admin').list(`admin/logs/errors?q=${q}`);
  for (const { headers } of failures) {
    expect(await find(headers.get('x-request-id').slice(0, 8).toUpperCase())).toMatchObject([
      { times: 2, detail: expect.stringContaining('give/initialize') },
    ]);
  }
  expect(await find('from-the-proxy')).toEqual([]);
});

test.for([
  [[], '127.0.0.1', 'ours'],
  [['loopback'], '::ffff:127.0.0.1', 'their-own'],
  [['loopback'], '203.0.113.9', 'ours'],
  [['uniquelocal'], '172.18.0.2', 'their-own'],
  [['203.0.113.0/28', '2001:db8::1'], '2001:db8::1', 'their-own'],
  [['203.0.113.0/28'], '203.0.113.16', 'ours'],
])('trusting %j, the id of a request from %s is %s', ([trusted, remoteAddress, id]) => {
  const request = { headers: { 'x-request-id': 'their-own' }, socket: { remoteAddress } };
  expect(requestIds(trusted, () => 'ours')(request)).toBe(id);
});
