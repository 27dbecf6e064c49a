import { expect } from 'vitest';
import { DIALLER, test } from '#server/testing/test-ussd.ts';

test('a callback needs the secret, which is in no log, and neither is the phone', async ({
  app,
  ussd,
}) => {
  const { secret } = app.ctx.config.ussd;
  const [callback] = (await ussd.dial([ussd.grace, 1, 50])).callbacks;
  const confirm = { ...callback, newSession: false, userData: '1' };
  const statusAt = async (path, body = confirm) =>
    (await app.post(`webhooks/ussd${path}`, body)).status;

  expect(await statusAt(`/${secret}x`)).toBe(401);
  expect(await statusAt('/x', '{')).toBe(401);
  expect(await statusAt('')).toBe(404);
  expect(await statusAt(`/${secret}/more`)).toBe(404);
  expect(await statusAt(`/${secret}%`)).toBe(400);
  expect(await statusAt(`/${secret}`, '{')).toBe(400);
  expect((await ussd.post({ ...confirm, newSession: 'no' })).body.details).toMatchObject([
    { field: 'newSession' },
  ]);
  await app.get(`webhooks/ussd/${secret}`);
  await app.rows(`update ussd_sessions set step = '{"at":"confirm"}'`);
  expect(await statusAt(`/${secret}`)).toBe(500);
  expect(JSON.stringify((await app.get('openapi.json')).body)).not.toContain(secret);

  app.ctx.config.ussd = null;
  expect(await statusAt(`/${secret}`)).toBe(401);
  expect((await app.get('church/verify/GRACE')).body.ussd_code).toBeNull();
  expect(await app.count('gifts')).toBe(0);
  expect(app.logs.join()).toContain('webhooks/ussd/:secret');
  expect(app.logs.join()).not.toMatch(new RegExp(`${secret}|${DIALLER.slice(3)}`));
});
