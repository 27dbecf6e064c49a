import { expect } from 'vitest';
import { MEMBER_EMAIL, MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { BY_WALLET, test } from '#server/testing/test-member.ts';
import { browserAt } from '#server/testing/test-push.ts';

const PUSH = 'auth/notifications/push';

/** Makes a wallet's offering fall due, which must reach its member somehow. */
async function fallDue(app, member) {
  const plan = await member.plan({ method: BY_WALLET, start_day: '2027-01-03' });
  await app.sweep();
  return (await member.read(plan)).history[0].gift;
}
const remindersTo = async (users, to) =>
  (await users.inbox(to)).filter((text) => text.includes('ready to approve')).length;

test("a reminder is pushed, sealed and in the member's language, in place of an SMS", async ({
  app,
  users,
  member,
}) => {
  const phone = browserAt(app, 'phone');
  await ok(member.send('PUT', PUSH, phone.subscription));
  expect((await ok(member.get(PUSH))).endpoint).toBe(phone.subscription.endpoint);
  const gift = await fallDue(app, member);
  await app.sweep();
  expect(phone.received()).toEqual([
    {
      id: gift._id,
      owner: (await users.signIn('member')).id,
      title: 'Grace Assembly',
      text: expect.stringMatching(/^Your offering of GH₵\s?50\.00 to Grace Assembly is ready/u),
      link: `/give/${gift.reference}`,
    },
  ]);

  await ok(member.send('PUT', 'auth/profile', { language: 'fr' }));
  await fallDue(app, member);
  expect(phone.received()[1].text).toMatch(/^Votre /u);
  expect(await users.inbox(MEMBER_PHONE)).toEqual([]);
});

test('a reminder goes by SMS if the push service fails or the device has gone, which is then forgotten', async ({
  app,
  users,
  member,
}) => {
  await ok(member.send('PUT', PUSH, browserAt(app, 'phone').subscription));
  app.control({ faults: [{ kind: 'error', path: '/push/' }] });
  await fallDue(app, member);
  expect(await remindersTo(users, MEMBER_PHONE)).toBe(1);
  expect((await ok(member.get(PUSH))).endpoint).not.toBeNull();

  await ok(member.send('PUT', PUSH, browserAt(app, 'gone').subscription));
  await fallDue(app, member);
  expect(await remindersTo(users, MEMBER_PHONE)).toBe(2);
  expect((await ok(member.get(PUSH))).endpoint).toBeNull();
});

test('an endpoint of no listed service, or a false key, is refused and never called', async ({
  app,
  member,
}) => {
  const { subscription } = browserAt(app, 'phone');
  const { pushUrl } = app.sandbox;
  for (const changes of [
    { endpoint: `${app.origin}/push/phone` },
    { endpoint: `${app.origin}/fcm.googleapis.com/phone` },
    { endpoint: `${pushUrl}-other/phone` },
    { endpoint: `${pushUrl}/../paystack/charge` },
    { endpoint: 'not an address' },
    { keys: { ...subscription.keys, p256dh: 'B'.repeat(87) } },
  ]) {
    const answer = member.send('PUT', PUSH, { ...subscription, ...changes });
    expect(await outcome(answer), JSON.stringify(changes)).toBe('push_not_accepted');
  }
  await fallDue(app, member);
  expect(await app.count('push_subscriptions')).toBe(0);
  expect(app.world.calls.filter((call) => /phone|charge/u.test(call))).toEqual([]);
});

test('a device hears nothing once it signs out, unsubscribes or passes to another member', async ({
  app,
  users,
  member,
  other,
}) => {
  const sessions = {};
  for (const device of ['left', 'off', 'shared', 'kept']) {
    sessions[device] = await users.signIn('member');
    await ok(sessions[device].put(PUSH, browserAt(app, device).subscription));
  }
  await ok(sessions.left.post('auth/logout'));
  await ok(sessions.off.send('DELETE', PUSH));
  await ok(other.send('PUT', PUSH, browserAt(app, 'shared').subscription));
  await fallDue(app, member);
  expect(app.world.pushes.map(({ device }) => device)).toEqual(['kept']);

  await ok(sessions.kept.post('auth/logout'));
  await fallDue(app, member);
  expect(app.world.pushes).toHaveLength(1);
  expect(await remindersTo(users, MEMBER_PHONE)).toBe(1);
});

test('reminders and receipts keep to the chosen channels, and security notices do not', async ({
  app,
  users,
  member,
}) => {
  const choose = async (channels) =>
    (await ok(member.send('PUT', 'auth/notifications/channels', channels))).notification_channels;
  expect(await choose({ sms: false })).toEqual({ sms: false, email: true });
  await fallDue(app, member);
  expect(await remindersTo(users, MEMBER_EMAIL)).toBe(1);

  expect(await choose({ email: false })).toEqual({ sms: false, email: false });
  const { reference } = await fallDue(app, member);
  await app.act(await ok(app.byLink({ reference }, 'pay')), 'approve');
  expect(await users.inbox(MEMBER_EMAIL)).toHaveLength(1);
  expect(app.world.sms).toEqual([]);
  expect(await member.notices('plan_due')).toHaveLength(2);

  await users.turnOnMfa(await users.signIn('member'), 'app');
  expect((await users.inbox(MEMBER_EMAIL)).at(-1)).toMatch(/two-step/iu);
});
