import { expect, onTestFinished, test, vi } from 'vitest';
import { DEMO_PASSWORD as PASSWORD } from '#server/demo/logins.ts';
import { clientOf, ok } from '#server/testing/api-client.ts';
import { runOffertory } from '#server/testing/run-offertory.ts';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { freePort } from '../../scripts/setup/free-port.ts';

const REAL = {
  PUBLIC_URL: 'https://give.example.org',
  TRUSTED_PROXIES: 'none',
  APP_SECRET: 's'.repeat(32),
  PAYSTACK_SECRET_KEY: 'sk_test_x',
};
const refusal = (text) => ({ code: 1, output: expect.stringMatching(text) });

test('create-admin makes a full admin, with a password or a link, who is served even while the server drains', async () => {
  const cwd = tempFolder();
  const create = (...flags) => runOffertory(['create-admin', ...flags], cwd, REAL).ended;
  const first = ['--email', 'First@Example.org', '--name', 'Naa Dede', '--password'];
  expect(await create()).toEqual(refusal(/--email/));
  expect(await create('--email', 'nobody')).toEqual(refusal(/not an email address/));
  expect(await create(...first, PASSWORD.repeat(10))).toEqual(refusal(/up to 128/));
  expect(await create(...first, 'weak')).toEqual(refusal(/at least 8 characters, an uppercase/));
  expect(await create(...first, PASSWORD)).toEqual({
    code: 0,
    output: expect.stringContaining('first@example.org can now sign in'),
  });
  const { output } = await create('--email', 'second@example.org');
  const [, token] = /https:\/\/give\.example\.org\/auth\/invitation\?token=(\S+)/.exec(output);

  const server = runOffertory(['serve'], cwd, {
    ...REAL,
    PORT: await freePort(),
    DRAIN_SECONDS: 300,
  });
  onTestFinished(() => server.stop('SIGKILL'));
  await server.ready();
  expect(server.output()).not.toContain('no admin yet');
  void server.stop();
  await vi.waitFor(async () => expect((await fetch(`${server.origin}/readyz`)).status).toBe(503), {
    timeout: 60_000,
  });
  await ok(clientOf(server.origin, token).post('auth/reset-password', { password: PASSWORD }));
  for (const username of ['first@example.org', 'second@example.org']) {
    const { user } = await ok(
      clientOf(server.origin).post('admin/auth/login', { username, password: PASSWORD }),
    );
    expect(user).toMatchObject({
      roles: [{ key: 'full_admin' }],
      authorization: { grants: expect.arrayContaining(['Permission:CanUpdate']) },
    });
  }
});
