import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok, outcome, urn } from '#server/testing/test-accounts.ts';
import { csvOf } from '#server/testing/test-church.ts';
import { DORM, man, test, TWIN, woman } from '#server/testing/test-events.ts';

test('an organiser finds, moves, swaps and messages attendees', async ({
  app,
  planner,
  office,
}) => {
  const { admin } = planner;
  const event = await planner.publish(
    {},
    ['Men', 'male', DORM, 1, 1],
    ['Lodge', 'any', TWIN, 2, 1],
  );
  const {
    at,
    venue: { rooms },
  } = event;
  const booking = await event.paid(
    'member',
    man('Kofi Ɔsɛe', DORM, { phone: '020 999 0001' }),
    woman('Ama', TWIN),
    man('Yaw'),
  );
  await ok(event.book('member2', man('Unpaid', null, { phone: '0209990002' })));
  const [kofi, ama, yaw] = booking.attendees;
  const names = async (query) =>
    (await admin.list(`${at}/attendees?${query}`)).map(({ name }) => name);
  expect([
    await names('q=kofi osee'),
    await names('status=held'),
    await names(`accommodation_id=${rooms.L1}`),
  ]).toEqual([['Kofi Ɔsɛe'], ['Unpaid'], ['Ama']]);
  expect(
    await csvOf(admin.get(`${at}/bookings/export/all?q=${booking.reference.slice(0, 8)}`)),
  ).toMatchObject([{ Attendees: '3', Paid: '430.00' }]);

  const move = ({ _id }, accommodation_id, other?) =>
    outcome(admin.post(`${at}/attendees/${_id}/move`, { accommodation_id, swap_with: other?._id }));
  expect([
    await move(ama, rooms.M1),
    await move(kofi, rooms.L1),
    await move(kofi, rooms.L1, ama),
  ]).toEqual(['wrong_block', 'room_full', 'wrong_block']);
  expect([await move(yaw, rooms.L2), await move(kofi, rooms.L2, yaw)]).toEqual(['ok', 'ok']);
  const after = await event.read('member', booking);
  expect(after.attendees.map(({ bed, price_minor }) => [bed.room, price_minor])).toEqual([
    ['L2', 14_000],
    ['L1', 19_000],
    ['M1', 10_000],
  ]);

  expect(await admin.read(`${at}/messages/preview`)).toMatchObject({
    members: 1,
    sms: { recipients: 2 },
  });
  const message = { message_id: randomUUID(), text: 'Buses leave at seven', by_sms: true };
  for (let times = 0; times < 2; times += 1) await ok(admin.post(`${at}/messages`, message));
  await app.sweep();
  expect(
    app.world.sms
      .filter((sms) => sms.message.startsWith(message.text))
      .map(({ recipient }) => recipient)
      .toSorted(),
  ).toEqual(['233209990001', '233240002000']);
  expect((await event.read('member', booking)).messages).toMatchObject([{ text: message.text }]);
  expect(
    (await office.as('member').list('auth/notifications')).filter(
      ({ kind }) => kind === 'event_message',
    ),
  ).toHaveLength(1);
});

test('the gate admits a ticket once, shows one that is used again, and a steward can do nothing else', async ({
  planner,
  office,
  users,
}) => {
  const { admin } = planner;
  const [event, other] = [
    await planner.publish(),
    await planner.publish({ name: 'Youth Day', fee_minor: 0 }),
  ];
  const booking = await event.paid('member', man('Kofi'), woman('Ama'), woman('Gone'));
  const [kofi, ama, gone] = booking.attendees;
  await ok(
    office.as('member').post(`member/bookings/${booking._id}/cancel`, { attendee_ids: [gone._id] }),
  );
  const [elsewhere] = (await ok(other.book('member', man('Young')))).attendees;

  const steward = await users.addAdmin(admin, 'steward', ['gate_steward']);
  await ok(
    admin.put(`admin/permissions/users/${steward.id}`, {
      roles: [{ key: 'gate_steward' }],
      special_deny: [urn('Event', other._id, 'CanCheckIn')],
    }),
  );
  const scan = (shown, scan_id = randomUUID()) =>
    ok(steward.post(`${event.at}/check-ins`, { scan_id, ...shown }));
  const results = async (...scans) =>
    (await Promise.all(scans)).map(({ result }) => String(result));

  const [code, first] = [kofi.ticket_code, randomUUID()];
  expect(await results(scan({ code }, first), scan({ code }, first))).toEqual([
    'admitted',
    'admitted',
  ]);
  expect(
    await scan({ code: `https://give.example.org/events/tickets/${code.toLowerCase()}` }),
  ).toMatchObject({
    result: 'used_before',
    attendee: { name: 'Kofi', checked_in_by: 'steward', scan_count: 2 },
  });
  expect(
    (await results(scan({ attendee_id: ama._id }), scan({ code: ama.ticket_code }))).toSorted(),
  ).toEqual(['admitted', 'used_before']);
  expect(
    await results(
      scan({ code: gone.ticket_code }),
      scan({ code: elsewhere.ticket_code }),
      scan({ code: 'WIFI:S:hall;;' }),
    ),
  ).toEqual(['not_valid', 'other_event', 'unknown']);

  await ok(steward.send('DELETE', `${event.at}/check-ins/${ama._id}`));
  const gate = await ok(steward.get(`${event.at}/gate?q=ama`));
  expect(gate).toMatchObject({
    confirmed_count: 2,
    checked_in_count: 1,
    found: [{ name: 'Ama', checked_in_at: null }],
    used_twice: [{ name: 'Kofi' }],
  });
  expect(JSON.stringify(gate)).not.toContain(code);
  expect((await ok(steward.get(`${event.at}/overview`))).income).toBeNull();
  for (const path of [`${event.at}/attendees`, `${other.at}/gate`])
    expect(await outcome(steward.get(path))).toBe('forbidden');
});
