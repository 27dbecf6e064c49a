import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { LIVE_EVENT, LIVE_TOPICS } from '#common/platform/live.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { eventually, serveSockets } from '#server/testing/test-sockets.ts';

test('a socket needs a live access token and a websocket, and none is taken once stopping', async ({
  app,
  users,
}) => {
  const { connect, stop } = await serveSockets(app);
  const member = await users.signIn('member');
  for (const token of [undefined, { not: 'text' }, 'dead', member.refresh_token]) {
    await expect(connect(token)).rejects.toThrow('invalid_token');
  }
  await expect(connect(member.access_token, { transports: ['polling'] })).rejects.toThrow(
    /poll error/,
  );

  const { socket } = await connect(member.access_token);
  await stop();
  await eventually(() => expect(socket.connected).toBe(false));
  await expect(connect(member.access_token)).rejects.toThrow(/websocket error/);
});

test("a member's app is told when only her gifts changed, and not so of a recurring one", async ({
  app,
  users,
}) => {
  const { connect } = await serveSockets(app);
  const member = await users.signIn('member');
  const { socket } = await connect(member.access_token);
  const heard = [];
  socket.on(LIVE_EVENT, (...said) => said[0] === 'giving' && heard.push(said.join()));
  await app.act(await ok(member.post('give/initialize', app.gift())), 'approve');
  await ok(member.post('give/initialize', app.gift({ recurring: { frequency: 'weekly' } })));
  await eventually(() => expect([...new Set(heard)]).toEqual(['giving,gifts', 'giving']));
});

test('a change reaches those whom it concerns, and an ended session loses its socket', async ({
  app,
  users,
}) => {
  const { connect } = await serveSockets(app);
  const [admin, member, laptop, other] = await Promise.all(
    ['admin', 'member', 'member', 'member2'].map((role) => users.signIn(role)),
  );
  const [atAdmin, atMember, atLaptop, atOther] = await Promise.all(
    [admin, member, laptop, other].map((each) => connect(each.access_token)),
  );

  const ticket = await ok(
    member.post('auth/support-tickets', { subject: 'Help', message: 'Please' }),
  );
  await ok(admin.post(`admin/support-tickets/${ticket._id}/messages`, { message: 'Here' }));
  await ok(
    admin.put(`admin/permissions/users/${member.id}`, {
      roles: [{ key: 'counter', church_id: app.grace._id }],
    }),
  );
  await ok(admin.put('admin/settings/security_settings', { idle_timeout: 9 }));
  await eventually(() =>
    expect([atMember.heard, atAdmin.heard, atOther.heard]).toEqual([
      ['support', 'notifications', 'support', 'session', 'session'],
      ['church', 'church', 'church', 'session', 'church', 'console'],
      ['session'],
    ]),
  );

  await ok(laptop.post('auth/logout'));
  await eventually(() => expect(atLaptop.socket.connected).toBe(false));
  expect(atMember.socket.connected).toBe(true);
  await ok(admin.post(`admin/users/${member.id}/deactivate`));
  await eventually(() => expect(atMember.socket.connected).toBe(false));
  expect(atOther.socket.connected).toBe(true);
});

test('an app that connects is told what it missed, or everything if that is not known', async ({
  app,
  users,
}) => {
  const { connect } = await serveSockets(app);
  const missed = async (role, away_ms) =>
    (await connect((await users.signIn(role)).access_token, { away_ms })).missed;
  expect(await missed('member', 1000)).toEqual(LIVE_TOPICS);

  await app.pass(10 * MINUTE_MS);
  const [admin, member] = await Promise.all([users.signIn('admin'), users.signIn('member')]);
  const { heard } = await connect(member.access_token);
  const ticket = await ok(
    member.post('auth/support-tickets', { subject: 'Help', message: 'Please' }),
  );
  await ok(admin.post(`admin/support-tickets/${ticket._id}/messages`, { message: 'Here' }));
  await eventually(() =>
    expect(heard).toEqual(expect.arrayContaining(['notifications', 'support'])),
  );

  await app.pass(10 * MINUTE_MS);
  expect(await missed('member', 9.5 * MINUTE_MS)).toEqual(['notifications', 'support']);
  expect(await missed('member', 8 * MINUTE_MS)).toEqual([]);
  expect(await missed('member2', 12 * MINUTE_MS)).toEqual([]);
  for (const unknown of [16 * MINUTE_MS, -1])
    expect(await missed('member2', unknown)).toEqual(LIVE_TOPICS);
});
