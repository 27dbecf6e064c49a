import { expect } from 'vitest';
import { getInstallation } from '#common/platform/api/installation.ts';
import { createApi } from '#server/app.ts';
import { test, WALLET } from '#server/testing/test-app.ts';
import { buildServer } from './build-server.ts';

test('a route that does not declare who may call it stops the server from starting', async ({
  app,
}) => {
  const undeclared = { call: { ...getInstallation, access: undefined }, handle: () => ({}) };
  await expect(
    buildServer(app.ctx, { ...createApi(app.ctx), routes: [undeclared] }, null),
  ).rejects.toThrow(/does not declare who may call it/);
});

test('a dead token is refused even where none is needed', async ({ app }) => {
  const headers = { authorization: 'Bearer dead' };
  expect((await app.get('regions', headers)).body.code).toBe('invalid_token');
  expect((await app.post('give/initialize', app.gift(), headers)).status).toBe(401);
  expect(await app.count('gifts')).toBe(0);
});

test("every refusal comes from the catalogue, marked as our API's own", async ({ app }) => {
  for (const [answer, status, code] of [
    [await app.get('nowhere'), 404, 'not_found'],
    [await app.get('church/verify/%E0%A4%A'), 400, 'malformed_request'],
    [await app.get('give/verify'), 400, 'invalid_request'],
    [await app.get('give/verify?reference=UNKNOWN'), 404, 'gift_not_found'],
    [await app.post('give/initialize', '{"gift_id":'), 400, 'malformed_request'],
    [await app.post('give/initialize', '{"__proto__":{}}'), 400, 'malformed_request'],
    [await app.post('give/initialize', 'null'), 400, 'invalid_request'],
    [
      await app.post('give/initialize', 'a=b', { 'content-type': 'text/plain' }),
      415,
      'unsupported_media_type',
    ],
  ]) {
    expect([answer.status, answer.body.code, answer.headers.get('offertory-api')]).toEqual([
      status,
      code,
      '2',
    ]);
  }
});

test('the OpenAPI file has every call, with its schemas and refusals', async ({ app }) => {
  const { paths } = (await app.get('openapi.json')).body;
  for (const { call } of createApi(app.ctx).routes) {
    const path = `/api/v2/${call.path.replace(/:(\w+)/g, '{$1}')}`;
    expect(paths[path][call.method.toLowerCase()].summary).toBe(call.summary);
  }
  const { requestBody, responses } = paths['/api/v2/give/initialize'].post;
  expect(requestBody.content['application/json'].schema.required).toContain('gift_id');
  expect(responses[409].description).toContain('gift_conflict');
});

test('logs are JSON, and hold no secret, reference or personal data even when a query fails', async ({
  app,
}) => {
  const giver = { name: 'Akosua Private', email: 'akosua@example.org' };
  const request = app.gift({ giver });
  const state = await app.give(request);
  await app.act(state, 'approve');
  await app.verify(state);
  await app.sweep();

  await app.rows('alter table people add constraint broken check (false) not valid');
  const failed = await app.post('give/initialize', app.gift({ giver }));
  await app.rows('alter table people drop constraint broken');
  expect([failed.status, failed.body]).toEqual([
    500,
    { code: 'internal_error', message: 'Something went wrong on our side.' },
  ]);

  expect(app.logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      level: 'error',
      reqId: failed.headers.get('x-request-id'),
      err: expect.objectContaining({ cause: expect.objectContaining({ code: '23514' }) }),
    }),
  );
  for (const secret of [
    app.world.secretKey,
    state.reference,
    request.gift_id,
    WALLET.slice(1),
    giver.name,
    giver.email,
  ]) {
    expect(app.logs.join('')).not.toContain(secret);
  }
});
