import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { addPerson } from '#server/members/core/people.ts';
import { MEMBER_PHONE, ok, outcome, PASSWORD, test } from '#server/testing/test-accounts.ts';
import { checkDeliveries } from './check-deliveries.ts';
import { sendBroadcasts } from './send-broadcasts.ts';

const BULK = 'admin/bulk-sms';

/** A group of people with no account, one for each number. */
async function groupOf(app, admin, phones, more = []) {
  const { _id } = await ok(admin.post('admin/client-groups', { name: 'Ushers' }));
  const person_ids = [...more];
  for (const phone of phones)
    person_ids.push(await addPerson(app.ctx, { kind: 'member', name: 'Usher', phone }));
  await ok(admin.post(`admin/client-groups/${_id}/members`, { person_ids }));
  return { audience: 'group', group_id: _id };
}

const send = (admin, audience, message = 'Come early') =>
  admin.post(BULK, { ...audience, message, broadcast_id: randomUUID() });
const preview = (admin, query) =>
  ok(admin.get(`${BULK}/preview?${new URLSearchParams(query).toString()}`));
const sentTo = (app) => app.world.sms.map(({ recipient }) => `+${recipient}`).toSorted();

test('each number gets one SMS, its result is followed, and its link opts it out', async ({
  app,
  users,
}) => {
  const [admin, member] = [await users.signIn('admin'), await users.signIn('member')];
  const { personId } = await getAccount(app.ctx.db, member.id);
  const [shared, lost, silent, refused] = ['0001', '8888', '7777', '9999'].map(
    (end) => `+23355700${end}`,
  );
  const audience = await groupOf(
    app,
    admin,
    [shared, shared, lost, silent, refused, null],
    [personId],
  );
  expect(await preview(admin, { ...audience, message: 'Ɔsɛe says come early' })).toMatchObject({
    recipients: 5,
    opted_out: 0,
    without_number: 1,
    encoding: 'ucs2',
    pages: 1,
  });
  expect(await outcome(send(admin, audience, 'ɛ'.repeat(400)))).toBe('sms_too_long');
  expect((await send(admin, { audience: 'church' })).body.details[0].field).toBe('church_id');

  const request = { ...audience, message: 'Ɔsɛe says come early', broadcast_id: randomUUID() };
  const at = `${BULK}/${request.broadcast_id}`;
  await Promise.all([ok(admin.post(BULK, request)), ok(admin.post(BULK, request))]);
  expect(await outcome(admin.post(BULK, { ...request, message: 'Other' }))).toBe(
    'broadcast_conflict',
  );
  await Promise.all([sendBroadcasts(app.ctx), sendBroadcasts(app.ctx)]);
  await ok(admin.post(BULK, request));
  app.pass(MINUTE_MS);
  await app.sweep();
  expect(sentTo(app)).toEqual([MEMBER_PHONE, shared, silent, lost]);
  expect(await ok(admin.get(at))).toMatchObject({
    status: 'sent',
    counts: { queued: 0, unconfirmed: 0, delivered: 2, undelivered: 1, sent: 1, rejected: 1 },
  });
  expect((await ok(admin.get(`${at}/recipients?status=undelivered`))).data).toMatchObject([
    { phone: '••• 8888' },
  ]);
  expect(String(await ok(admin.get(`${at}/recipients/export/all?q=0557009999`)))).toContain(
    'Usher,••• 9999,Number refused',
  );
  expect(await outcome(admin.post(`${at}/cancel`))).toBe('broadcast_finished');
  expect(await app.count(`budgets where key like 'sms:%'`)).toBe(0);

  const [text] = await users.inbox(shared);
  expect(text).toMatch(/^Ɔsɛe says come early\nSTOP: https:\/\/give\.example\.org\/stop\/\w{12}$/);
  const link = `sms-opt-out/${text.slice(-12)}`;
  expect(await ok(users.guest.get(link))).toEqual({ opted_out: false, phone: '••• 0001' });
  expect(await outcome(users.guest.put('sms-opt-out/XXXXXXXXXXXX', { opted_out: true }))).toBe(
    'not_found',
  );
  await ok(users.guest.put(link, { opted_out: true }));
  expect(await preview(admin, audience)).toMatchObject({ recipients: 4, opted_out: 1 });
  const second = await ok(send(admin, audience));
  // The member opts out after the list was drawn up, and before their turn.
  await ok(member.put('auth/notifications/sms-opt-out', { opted_out: true }));
  app.world.sms.length = 0;
  await sendBroadcasts(app.ctx);
  expect(sentTo(app)).toEqual([silent, lost]);
  expect((await ok(admin.get(`${BULK}/${second._id}`))).counts.opted_out).toBe(2);
  await ok(users.guest.put(link, { opted_out: false }));
  expect(await preview(admin, audience)).toMatchObject({ recipients: 4, opted_out: 1 });

  expect(await ok(member.get('auth/account/export'))).toMatchObject({
    groups: ['Ushers'],
    announcements: {
      opted_out: true,
      messages: [{ status: 'delivered' }, { status: 'opted_out' }],
    },
  });
  await ok(member.put('auth/notifications/sms-opt-out', { opted_out: false }));
  const third = await ok(send(admin, audience));
  await ok(member.put('auth/notifications/sms-opt-out', { opted_out: true }));
  await ok(member.post('auth/account/close', { password: PASSWORD }));
  expect((await ok(admin.get(`${BULK}/${third._id}`))).counts).toMatchObject({
    queued: 4,
    cancelled: 1,
  });
  for (const table of ['group_members', 'broadcast_recipients', 'sms_opt_outs'])
    expect(await app.count(`${table} where person_id = '${personId}'`)).toBe(0);
  expect(await app.count(`broadcast_recipients where phone = '${MEMBER_PHONE}'`)).toBe(0);
  // Their church's roll still has the number, which must not start getting messages again.
  expect(await app.rows('select phone from sms_opt_outs')).toEqual([{ phone: MEMBER_PHONE }]);

  app.pass(4 * DAY_MS);
  await checkDeliveries(app.ctx);
  expect(await app.count('broadcast_recipients where check_at is not null')).toBe(0);
});

test('sending gives way to codes, keeps a reserve, outlasts an outage and can be stopped', async ({
  app,
  users,
}) => {
  const admin = await users.signIn('admin');
  const churchScope = async (query) => (await preview(admin, query)).recipients;
  const grace = { audience: 'church', church_id: app.grace._id };
  const district = { audience: 'church', church_id: app.grace.parent_id };
  expect(await churchScope({ ...grace, staff_only: true })).toBe(2);
  expect(await churchScope({ ...district, staff_only: true })).toBe(3);
  expect(await churchScope(grace)).toBe(
    (await app.count(`roll_entries where church_id = '${app.grace._id}'`)) + 2,
  );
  expect(await churchScope({ audience: 'level', level: 'district' })).toBe(1);
  const empty = await ok(admin.post('admin/client-groups', { name: 'Empty' }));
  expect(await outcome(send(admin, { audience: 'group', group_id: empty._id }))).toBe(
    'no_recipients',
  );

  const phones = Array.from({ length: 12 }, (_, index) => `+2335570010${10 + index}`);
  const { _id } = await ok(send(admin, await groupOf(app, admin, phones)));
  const after = async (controls) => {
    app.control(controls);
    app.pass(MINUTE_MS);
    await sendBroadcasts(app.ctx);
    return ok(admin.get(`${BULK}/${_id}`));
  };
  await ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_PHONE }));
  expect((await after({})).counts.queued).toBe(12);
  expect(await users.inbox(MEMBER_PHONE)).toHaveLength(1);
  app.world.sms.length = 0;

  const down = await after({ faults: [{ kind: 'error', path: 'sms/send', times: null }] });
  expect(down).toMatchObject({
    held_by: 'provider',
    last_problem: '500 SMS request failed!',
    counts: { queued: 12 },
  });
  const reserve = app.ctx.config.smsReservePages;
  expect(await after({ smsCredit: reserve + 3 })).toMatchObject({
    held_by: null,
    counts: { sent: 3 },
  });
  expect(await after({ smsCredit: reserve + 3 })).toMatchObject({
    held_by: 'credit',
    counts: { queued: 9 },
  });
  const cut = await after({
    smsCredit: reserve + 4,
    faults: [{ kind: 'drop_reply', path: 'sms/send' }],
  });
  expect(cut.counts).toMatchObject({ unconfirmed: 1, queued: 8 });
  await after({ smsCredit: reserve + 6 });

  await ok(admin.post(`${BULK}/${_id}/cancel`));
  await ok(admin.post(`${BULK}/${_id}/cancel`));
  expect(await after({})).toMatchObject({
    status: 'cancelled',
    counts: { queued: 0, sent: 5, unconfirmed: 1, cancelled: 6 },
  });
  expect([sentTo(app).length, new Set(sentTo(app)).size]).toEqual([6, 6]);
  expect(await app.count(`audit_entries where subject_id = '${_id}'`)).toBe(2);
});
