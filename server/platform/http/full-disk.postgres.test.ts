import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { expect, inject, onTestFinished } from 'vitest';
import { test } from '#server/testing/test-app.ts';
import { createPostgresUrl, silent } from '#server/testing/test-database.ts';
import { eventually } from '#server/testing/test-sockets.ts';
import { freePort } from '../../../scripts/setup/free-port.ts';
import { openPostgres } from '../db/open-postgres.ts';
import { buildServer } from './build-server.ts';

/** Every write to it fails as on a full disk. */
const FULL_DEVICE = '/dev/full';

test('a gift that finds the disk full is asked to come back, and is taken once there is room', async ({
  app,
}) => {
  await app.rows(`create function refuse() returns trigger language plpgsql as
    $$ begin raise disk_full; end $$`);
  await app.rows('create trigger full_disk before insert on gifts execute function refuse()');
  const gift = app.gift();
  const { status, headers, body } = await app.post('give/initialize', gift);
  await app.rows('drop function refuse cascade');
  expect([status, body.code, headers.has('retry-after')]).toEqual([503, 'unavailable', true]);
  await app.give(gift);
});

test.for([
  ['has room', 'temp_file_limit=10MB', 200],
  ['has no room for a file', 'temp_file_limit=100kB', 503],
  ['only reads', 'default_transaction_read_only=on', 503],
])('with a database that %s (%s), readiness is %i', async ([, setting, status], { app }) => {
  const options = encodeURIComponent(`-c ${setting}`);
  const database = await openPostgres(
    `${inject('postgresUrl')}/postgres?options=${options}`,
    silent,
  );
  onTestFinished(() => database.close());
  const server = await buildServer({ ...app.ctx, db: database.db }, { routes: [] }, null);
  onTestFinished(() => server.close());
  expect((await server.inject('/readyz')).statusCode).toBe(status);
  expect((await server.inject('/livez')).statusCode).toBe(200);
});

test.runIf(existsSync(FULL_DEVICE))(
  'a server whose log has no room goes on answering',
  async () => {
    const [PORT, log] = [await freePort(), openSync(FULL_DEVICE, 'w')];
    const origin = `http://127.0.0.1:${PORT}`;
    const server = spawn(process.execPath, ['bin/offertory.js', 'serve'], {
      stdio: ['ignore', log, 'ignore'],
      env: {
        PORT,
        PUBLIC_URL: origin,
        DATABASE_URL: await createPostgresUrl(),
        APP_SECRET: 's'.repeat(32),
        PAYSTACK_SECRET_KEY: 'sk_test_invented',
        PAYSTACK_BASE_URL: origin,
      },
    });
    closeSync(log);
    onTestFinished(() => void server.kill('SIGKILL'));
    await eventually(async () => expect((await fetch(`${origin}/readyz`)).status).toBe(200));
    expect((await fetch(`${origin}/api/v2/regions`)).status).toBe(200);
  },
);
