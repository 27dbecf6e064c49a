import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { addPerson } from '#server/members/core/people.ts';
import { deferred } from '#server/testing/deferred.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { checkDeliveries } from './check-deliveries.ts';
import { sendBroadcasts } from './send-broadcasts.ts';

const BULK = 'admin/bulk-sms';
const numbers = (start, length) => Array.from({ length }, (_, index) => `${start}${100 + index}`);
const inGhana = (length) => numbers('+233557001', length);
const abroad = (length) => numbers('+447400123', length);
const sends = (app) => app.world.calls.filter((call) => call.endsWith('sms/send')).length;

async function broadcastTo(app, users, phones) {
  const admin = await users.signIn('admin');
  const group = await ok(admin.post('admin/client-groups', { name: 'Ushers' }));
  const person_ids = [];
  for (const phone of phones)
    person_ids.push(await addPerson(app.ctx, { kind: 'member', name: 'Usher', phone }));
  await ok(admin.post(`admin/client-groups/${group._id}/members`, { person_ids }));
  const request = { audience: 'group', group_id: group._id, message: 'Come early' };
  const { _id } = await ok(admin.post(BULK, { ...request, broadcast_id: randomUUID() }));
  const read = async (path = '') => ok((await users.signIn('admin')).get(`${BULK}/${_id}${path}`));
  /** How it stands after some turns, ten minutes apart. */
  async function after(controls, turns = 1) {
    app.control(controls);
    for (let turn = 0; turn < turns; turn += 1) {
      app.pass(10 * MINUTE_MS);
      await checkDeliveries(app.ctx);
      await sendBroadcasts(app.ctx);
    }
    return read();
  }
  return { read, after };
}

test('an account that is paid from its wallet sends, and keeps its reserve there', async ({
  app,
  users,
}) => {
  const { after } = await broadcastTo(app, users, inGhana(3));
  const smsCredit = app.ctx.config.smsReservePages;
  expect(await after({ smsBalance: 'wallet', smsCredit })).toMatchObject({ held_by: 'credit' });
  expect(await after({ smsBalance: 'wallet', smsCredit: 31_639 })).toMatchObject({
    status: 'sent',
    counts: { sent: 3 },
  });
});

test.for([{ smsBalance: 'unreadable' }, { faults: [{ kind: 'error', path: 'balance' }] }])(
  'bulk SMS waits while the balance cannot be read: %j',
  async (controls, { app, users }) => {
    const { after } = await broadcastTo(app, users, inGhana(2));
    expect(await after(controls)).toMatchObject({ held_by: 'balance', counts: { queued: 2 } });
    expect(await after({})).toMatchObject({ status: 'sent', held_by: null });
  },
);

test('with no reserve to keep, bulk SMS needs no balance', async ({ app, users }) => {
  app.ctx.config.smsReservePages = 0;
  const { after } = await broadcastTo(app, users, inGhana(2));
  expect(await after({ smsBalance: 'unreadable' })).toMatchObject({ status: 'sent' });
});

test('two processes that read the same balance do not both spend it', async ({ app, users }) => {
  await broadcastTo(app, users, inGhana(12));
  app.control({ smsCredit: app.ctx.config.smsReservePages + 5 });
  const { sms } = app.ctx.providers;
  const both = [deferred(), deferred()];
  const withSharedRead = (own) => ({
    ...app.ctx,
    providers: {
      sms: {
        ...sms,
        async balance() {
          own.resolve(await sms.balance());
          return (await Promise.all(both.map(({ promise }) => promise)))[0];
        },
      },
    },
  });
  await Promise.all(both.map((own) => sendBroadcasts(withSharedRead(own))));
  expect(app.world.sms).toHaveLength(5);
});

test('a number out of coverage goes to the back, holds up nobody, and has three tries', async ({
  app,
  users,
}) => {
  const { after, read } = await broadcastTo(app, users, [...abroad(5), ...inGhana(20)]);
  const ghana = { smsCoverage: 'ghana' };
  expect(await after(ghana)).toMatchObject({ held_by: null, counts: { sent: 20, queued: 5 } });
  expect(await after(ghana, 5)).toMatchObject({
    status: 'sent',
    counts: { delivered: 20, rejected: 5, queued: 0 },
  });
  expect(sends(app)).toBe(20 + 5 * 3);
  expect((await read('/recipients?status=rejected')).data[0].problem).toBe(
    '402 Insufficient balance or invalid coverage!',
  );
});

test('when the provider turns everyone away, sending waits and nobody is given up', async ({
  app,
  users,
}) => {
  const { after } = await broadcastTo(app, users, abroad(40));
  expect(await after({ smsCoverage: 'ghana' }, 4)).toMatchObject({
    held_by: 'provider',
    counts: { queued: 40 },
  });
  expect(await after({})).toMatchObject({ status: 'sent', held_by: null, counts: { sent: 40 } });
});

test('SMS that are held for their sender id are not shown as sent, and the rest wait', async ({
  app,
  users,
}) => {
  const { after, read } = await broadcastTo(app, users, inGhana(10));
  const pending = { smsSender: 'pending' };
  await after({ ...pending, smsCredit: app.ctx.config.smsReservePages + 2 });
  // One goes now and then, to learn when the sender id is approved.
  expect(await after(pending, 2)).toMatchObject({
    held_by: 'sender',
    counts: { unconfirmed: 3, sent: 1, queued: 6 },
  });
  expect((await read('/recipients?status=unconfirmed')).data[0].problem).toContain('SMS_SENDER');
  expect(await after({}, 3)).toMatchObject({
    status: 'sent',
    held_by: null,
    counts: { unconfirmed: 4, delivered: 6 },
  });
  app.pass(4 * DAY_MS);
  expect((await after({})).counts).toMatchObject({ unconfirmed: 0, undelivered: 4 });
});
