import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { MEMBER_PHONE, ok, outcome, PASSWORD } from '#server/testing/test-accounts.ts';
import { man, test, woman } from '#server/testing/test-events.ts';

const [KOFI, YAW] = ['0209990001', '0209990002'];
const kofi = man('Kofi', null, { phone: KOFI });
const yaw = man('Yaw', null, { phone: YAW });

async function smsTo(app, phone) {
  await app.sweep();
  await app.sweep();
  return app.world.sms
    .filter(({ recipient }) => recipient.endsWith(phone.slice(-9)))
    .map(({ message }) => message);
}

test('attendees with a number of their own are told once that their event is cancelled, and not of the money', async ({
  app,
  planner,
}) => {
  const event = await planner.publish();
  await event.paid('member', woman('Ama', null, { phone: MEMBER_PHONE }), kofi);
  await ok(event.book('member2', yaw));
  const cancel = () => ok(planner.admin.post(`${event.at}/cancel`, { reason: 'Floods' }));
  await cancel();
  await cancel();

  expect(await smsTo(app, KOFI)).toEqual([
    expect.stringMatching(
      /^Easter Convention is cancelled \(Floods\)\. Your ticket is not valid\./,
    ),
  ]);
  expect(await smsTo(app, YAW)).toEqual([]);
  expect((await smsTo(app, MEMBER_PHONE)).filter((text) => text.includes('Floods'))).toHaveLength(
    1,
  );
  expect(await planner.admin.list(`${event.at}/messages`)).toMatchObject([
    { sms: { recipients: 1 } },
  ]);
});

test('they are told of new dates or a new place, and when an organiser cancels their place', async ({
  app,
  planner,
}) => {
  const event = await planner.publish();
  const booking = await event.paid('member', kofi, yaw);
  await ok(
    planner.admin.post(`${event.at}/bookings/${booking._id}/cancel`, {
      attendee_ids: [booking.attendees[1]._id],
      refund: 'full',
    }),
  );
  for (const change of [{ description: 'Bring a torch' }, { place: 'Winneba' }]) {
    const { version } = await planner.admin.read(event.at);
    await ok(planner.admin.put(event.at, { ...change, version }));
  }

  expect(await smsTo(app, YAW)).toEqual([expect.stringContaining('Your place at Easter')]);
  expect(await smsTo(app, KOFI)).toEqual([expect.stringContaining('29-03-2027 at Winneba')]);
  expect((await event.read('member', booking)).messages).toEqual([]);
});

test('a booker who has died gets no message of the event, and the others on their booking do', async ({
  app,
  planner,
  office,
}) => {
  const event = await planner.publish();
  await event.paid('member', woman('Abena Mensah', null, { phone: YAW }), kofi);
  const grace = office.as('grace');
  const [{ _id, name }] = await grace.list('church/roll?q=101');
  await ok(grace.send('PUT', `church/roll/${_id}`, { name, status: 'deceased' }));
  const before = await smsTo(app, MEMBER_PHONE);
  const message = { message_id: randomUUID(), text: 'Bring a torch', by_sms: true };
  await ok(planner.admin.post(`${event.at}/messages`, message));
  expect(await smsTo(app, KOFI)).toHaveLength(1);
  await ok(planner.admin.post(`${event.at}/cancel`, { reason: 'Floods' }));

  expect(await smsTo(app, KOFI)).toHaveLength(2);
  expect([await smsTo(app, MEMBER_PHONE), await smsTo(app, YAW)]).toEqual([before, []]);
});

test('the longest name and reason, in any alphabet, do not stand in the way of cancelling', async ({
  app,
  planner,
}) => {
  const event = await planner.publish({ name: '大'.repeat(120) });
  await event.paid('member', kofi);
  await ok(planner.admin.post(`${event.at}/cancel`, { reason: '🌧'.repeat(60) }));
  expect(await smsTo(app, KOFI)).toHaveLength(1);
});

test("a message's results name attendees to those who may see them, until the account that booked is closed", async ({
  app,
  planner,
  office,
  users,
}) => {
  const event = await planner.publish();
  await event.paid('member2', kofi);
  const message = { message_id: randomUUID(), text: 'Bring a torch', by_sms: true };
  await ok(planner.admin.post(`${event.at}/messages`, message));
  await app.sweep();
  const results = `admin/bulk-sms/${message.message_id}/recipients`;
  const kofiAs = async (staff) =>
    (await staff.list(results)).find(({ phone }) => phone?.endsWith('0001'));

  expect(await kofiAs(planner.admin)).toMatchObject({ name: 'Kofi', attendee: true });
  await app.rows(`delete from policy_grants where "grant" = 'Event:CanOrganise'`);
  expect(await kofiAs(planner.admin)).toMatchObject({ name: null, attendee: true });

  await ok(office.as('member2').post('auth/account/close', { password: PASSWORD }));
  expect(await users.stored('209990001')).toEqual([]);
});

test("a message's id is refused with another choice of SMS, and a scan's with another ticket", async ({
  planner,
}) => {
  const { admin } = planner;
  const event = await planner.publish();
  const { attendees } = await event.paid('member', kofi, yaw);
  const message = { message_id: randomUUID(), text: 'Bring a torch' };
  await ok(admin.post(`${event.at}/messages`, message));
  expect(await outcome(admin.post(`${event.at}/messages`, { ...message, by_sms: true }))).toBe(
    'broadcast_conflict',
  );

  const scan_id = randomUUID();
  const scan = ({ _id }) => admin.post(`${event.at}/check-ins`, { scan_id, attendee_id: _id });
  await ok(scan(attendees[0]));
  expect(await scan(attendees[1])).toMatchObject({ status: 409, body: { code: 'scan_conflict' } });
});
