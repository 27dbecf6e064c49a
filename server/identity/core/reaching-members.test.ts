import { expect, onTestFinished, vi } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_EMAIL, MEMBER_PHONE, ok, outcome, test } from '#server/testing/test-accounts.ts';
import { browserAt } from '#server/testing/test-push.ts';
import { getAccount } from './account-store.ts';
import { notify, sendSecurityAlert } from './notify.ts';

const PUSH = 'auth/notifications/push';
const READ = 'auth/notifications/read';

test('a push service that refuses our token costs no subscription, and admins are shown why', async ({
  app,
  users,
}) => {
  const [member, phone] = [await users.signIn('member'), browserAt(app, 'phone')];
  await ok(member.put(PUSH, phone.subscription));
  app.control({ pushService: 'bad_token' });
  await notify(app.ctx, member.id, 'welcome');
  await app.sweep();
  expect((await ok(member.get(PUSH))).endpoint).toBe(phone.subscription.endpoint);
  const errors = await ok((await users.signIn('admin')).get('admin/logs/errors'));
  expect(errors.data).toMatchObject([{ detail: expect.stringContaining('403 BadJwtToken') }]);

  app.control({});
  await notify(app.ctx, member.id, 'welcome');
  await app.sweep();
  expect(phone.received()).toHaveLength(1);
});

test('one token serves a push service for an hour', async ({ app }) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const payload = { id: 'one', owner: 'one', title: 'Grace', text: 'Hello', link: '/' };
  for (const waitMs of [0, HOUR_MS - MINUTE_MS, 2 * MINUTE_MS]) {
    vi.setSystemTime(Date.now() + waitMs);
    await app.ctx.providers.push.send(browserAt(app, `phone-${waitMs}`).subscription, payload);
  }
  const [first, second, third] = app.world.pushes.map(({ token }) => token);
  expect(second).toBe(first);
  expect(third).not.toBe(first);
});

test("marking all as read clears every page, and nobody else's", async ({ app, users }) => {
  const [member, admin] = [await users.signIn('member'), await users.signIn('admin')];
  for (let index = 0; index < 60; index += 1) await notify(app.ctx, member.id, 'welcome');
  await notify(app.ctx, admin.id, 'welcome');
  expect(await outcome(member.post(READ, {}))).toBe('invalid_request');
  await ok(member.post(READ, { all: true }));
  expect((await ok(member.get('auth/notifications'))).unread).toBe(0);
  expect((await ok(admin.get('auth/notifications'))).unread).toBeGreaterThan(0);
});

test.for([
  ['email', MEMBER_PHONE],
  ['phone', MEMBER_EMAIL],
])(
  'a support reply reaches a member with no %s, with its link and nothing that was typed',
  async ([lacking, to], { app, users }) => {
    const [member, admin] = [await users.signIn('member'), await users.signIn('admin')];
    await app.rows(
      `update accounts set ${lacking} = null, ${lacking}_confirmed = false where id = '${member.id}'`,
    );
    const asked = { subject: 'My debts', message: 'Please help' };
    const { _id } = await ok(member.post('auth/support-tickets', asked));
    await ok(admin.post(`admin/support-tickets/${_id}/messages`, { message: 'We will' }));
    const texts = await users.inbox(to);
    expect(texts).toEqual([expect.stringContaining(`https://give.example.org/support/${_id}`)]);
    expect(texts[0]).toContain('Support has answered');
    expect(JSON.stringify([app.world.sms, app.world.mail])).not.toMatch(/debts|We will|giving to/);
  },
);

test('a security notice goes by SMS where the installation sends no mail', async ({
  app,
  users,
}) => {
  const { id } = await users.signIn('member');
  app.ctx.config.channels.mail = false;
  await sendSecurityAlert(app.ctx, await getAccount(app.ctx.db, id), 'password_changed');
  expect(await users.inbox(MEMBER_PHONE)).toEqual([expect.stringContaining('was changed')]);
});
