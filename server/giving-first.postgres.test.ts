import { expect, onTestFinished } from 'vitest';
import { allSweepers, createApi } from '#server/app.ts';
import { buildServer } from '#server/platform/http/build-server.ts';
import { deferred } from '#server/testing/deferred.ts';
import { clientOf, ok, test } from '#server/testing/test-accounts.ts';
import { eventually } from '#server/testing/test-sockets.ts';

test("while other work has all its connections, a member's gift goes from its form to its receipt, and a decline shows", async ({
  app,
  users,
}) => {
  const { ctx, database, world } = app;
  const member = await users.signIn('member');
  const giving = { ...ctx, db: database.givingDb };
  const server = await buildServer(ctx, createApi(ctx, giving), null);
  onTestFinished(() => server.close());
  const origin = await server.listen({ port: 0, host: '127.0.0.1' });
  world.webhookUrl = `${origin}/api/v2/webhooks/paystack`;
  const phone = clientOf(origin, member.access_token);
  const sweep = (pattern) =>
    Promise.all(
      allSweepers(ctx, giving)
        .filter(({ name }) => pattern.test(name))
        .map((sweeper) => sweeper.run()),
    );

  const { promise: freed, resolve: free } = deferred();
  const reports = Array.from({ length: 20 }, () => ctx.db.transaction(() => freed));
  await eventually(() => expect(database.connections()).toMatchObject({ busy: 10, waiting: 10 }));
  const history = phone.get('member/transactions');
  try {
    await ok(phone.get('installation'));
    await ok(phone.get('church/verify/GRACE'));
    const paid = await ok(phone.post('give/initialize', app.gift()));
    const declined = await ok(phone.post('give/initialize', app.gift()));
    await app.act(paid, 'approve');
    await app.act(declined, 'decline');
    const statusOf = async ({ reference }) =>
      (await ok(phone.post('give/verify', { reference }))).status;
    expect([await statusOf(paid), await statusOf(declined)]).toEqual(['success', 'pending']);
    await sweep(/^(?:attempts|watched payments|messages \()/);
    expect(await statusOf(declined)).toBe('failed');
    expect(JSON.stringify([world.sms, world.mail])).toContain(paid.reference);
    await ok(phone.post('auth/refresh', { refresh_token: member.refresh_token }));
    expect(database.connections().waiting).toBe(11);
  } finally {
    free();
    await Promise.all([...reports, history]);
  }
});
