import { expect, inject, onTestFinished } from 'vitest';
import { LIVE_TOPICS } from '#common/platform/live.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { silent } from '#server/testing/test-database.ts';
import { eventually, serveSockets } from '#server/testing/test-sockets.ts';
import { openPostgres } from '../db/open-postgres.ts';

test('a deactivation closes sockets at every listener, even while their connections are broken', async ({
  app,
  users,
}) => {
  const [{ name }] = await app.rows('select current_database() as name');
  const database = await openPostgres(`${inject('postgresUrl')}/${name}`, silent);
  onTestFinished(() => database.close());
  const listeners = [await serveSockets(app), await serveSockets({ ...app, database })];
  const admin = await users.signIn('admin');
  const breakConnections = () =>
    app.rows(
      `select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and query like 'listen %'`,
    );

  const bystander = await listeners[0].connect(admin.access_token);
  for (const role of ['member', 'member2', 'counter']) {
    const user = await users.signIn(role);
    const open = await Promise.all(listeners.map(({ connect }) => connect(user.access_token)));
    if (role === 'member2') expect(await breakConnections()).toHaveLength(2);
    await ok(admin.post(`admin/users/${user.id}/deactivate`));
    await eventually(() =>
      expect(open.map(({ socket }) => socket.connected)).toEqual([false, false]),
    );
  }
  expect(await bystander.missed).toEqual(LIVE_TOPICS);
});
