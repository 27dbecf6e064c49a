import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { moveOn } from '#sandbox/actions.ts';
import { MEMBER_PHONE, ok, outcome, PASSWORD } from '#server/testing/test-accounts.ts';
import { DORM, FEE, man, test, woman } from '#server/testing/test-events.ts';

const OWN = 'member/bookings';

test('a member cancels under the kinder of the rule that they booked under and the present one', async ({
  app,
  planner,
  office,
}) => {
  const event = await planner.publish({ refund_percent: 50, refund_until: '2027-01-10' }, [
    'Women',
    'female',
    DORM,
    1,
    3,
  ]);
  const booking = await event.paid(
    'member',
    woman('Ama', DORM),
    woman('Esi', DORM),
    woman('Afia', DORM),
  );
  const [ama, esi, afia] = booking.attendees;
  const cancel = ({ _id }, refund_minor?) =>
    office.as('member').post(`${OWN}/${booking._id}/cancel`, { attendee_ids: [_id], refund_minor });
  await ok(planner.admin.put(event.at, { refund_percent: 10 }));

  app.setTime('2027-01-10T23:59:00Z');
  await Promise.all([ok(cancel(ama, 7000)), ok(cancel(ama, 7000))]);
  expect(app.world.refunds).toMatchObject([{ amount: 7000 }]);
  expect((await app.get(`tickets/${ama.ticket_code}`)).body.code).toBe('ticket_not_valid');

  app.pass(MINUTE_MS);
  expect(await outcome(cancel(esi, 7000))).toBe('refund_changed');
  expect(await ok(cancel(esi, 0))).toMatchObject({ status: 'confirmed', refund_due_minor: 7000 });
  expect((await app.get(`events/${event._id}/availability`)).body.kinds[0].free.female).toBe(2);
  await ok(
    planner.admin.post(`${event.at}/check-ins`, { scan_id: afia._id, code: afia.ticket_code }),
  );
  expect(await outcome(cancel(afia))).toBe('already_checked_in');

  const at = `${event.at}/bookings/${booking._id}`;
  expect((await planner.admin.read(at)).kept_minor).toBe(21_000);
  expect(await ok(planner.admin.post(`${at}/refund`, { kept: true }))).toMatchObject({
    kept_minor: 0,
    refund_due_minor: 28_000,
  });
  expect(app.world.refunds).toMatchObject([{ amount: 7000 }, { amount: 21_000 }]);
});

test('a changed event tells those who booked; a cancelled one refunds them in full, and a refund that fails stays owed', async ({
  app,
  planner,
  office,
  users,
}) => {
  const { admin } = planner;
  const event = await planner.publish({ refund_percent: 0 });
  const [first, second] = [
    await event.paid('member', man('Kofi'), man('Yaw')),
    await event.paid('member2', man('Ebo')),
  ];
  const unpaid = await ok(event.book('grace', man('Unpaid')));
  await ok(
    office
      .as('member')
      .post(`${OWN}/${first._id}/cancel`, { attendee_ids: [first.attendees[1]._id] }),
  );
  await ok(admin.put(event.at, { place: 'Winneba' }));
  await app.sweep();

  app.control({ refunds: 'pending' });
  await ok(admin.post(`${event.at}/cancel`, { reason: 'The hall is flooded' }));
  expect(await event.read('member', first)).toMatchObject({
    event: { cancel_reason: 'The hall is flooded' },
    attendees: [{ ticket_code: null }, { ticket_code: null }],
  });
  expect(await outcome(event.book('member', man('More')))).toBe('event_cancelled');
  expect(
    await outcome(office.as('grace').post(`${OWN}/${unpaid._id}/otp`, { otp: '123456' })),
  ).toBe('event_cancelled');
  expect((await ok(users.guest.get(`events/${event._id}`))).status).toBe('cancelled');
  await app.sweep();
  await app.sweep();
  expect((await event.read('grace', unpaid)).payment.status).toBe('cancelled');
  expect(
    (await users.inbox(MEMBER_PHONE)).filter((text) => /Winneba|is cancelled/.test(text)),
  ).toEqual(
    expect.arrayContaining([
      expect.stringContaining('at Winneba'),
      expect.stringContaining(
        'Easter Convention is cancelled (The hall is flooded). Refund: GHS 200.00.',
      ),
    ]),
  );

  for (const { id, amount } of app.world.refunds)
    await moveOn(app.world, {
      records: 'refunds',
      id,
      to: amount === FEE ? 'failed' : 'processed',
    });
  expect(await admin.list(`${event.at}/bookings?attention=true`)).toMatchObject([
    { _id: second._id, owed_minor: FEE },
  ]);
  await ok(admin.post(`${event.at}/bookings/${second._id}/refund`));
  expect(await outcome(admin.post(`${event.at}/bookings/${second._id}/refund`))).toBe(
    'nothing_owed',
  );
  await office.moveLatest('refunds', 'processed');
  expect(await admin.read(`${event.at}/overview`)).toMatchObject({
    attention_count: 0,
    ending_count: 0,
    income: { received_minor: 30_000, refunded_minor: 30_000 },
  });
  expect(await outcome(admin.send('DELETE', event.at))).toBe('event_has_bookings');
});

test("a member's download holds their bookings, and closing the account leaves no name or answer", async ({
  planner,
  office,
  users,
}) => {
  const event = await planner.publish();
  const { fields } = await ok(
    planner.admin.post(`${event.at}/fields`, { label: 'Allergy', type: 'text' }),
  );
  await event.paid(
    'member2',
    man('Zebedee', null, { phone: '0209990001', answers: { [fields[0]._id]: 'Groundnuts' } }),
  );
  expect(await office.as('member2').read('auth/account/export')).toMatchObject({
    bookings: [{ event: 'Easter Convention', attendees: [{ name: 'Zebedee' }] }],
  });
  await ok(office.as('member2').post('auth/account/close', { password: PASSWORD }));
  expect(await users.stored('Zebedee', 'Groundnuts', '209990001')).toEqual([]);
  expect((await planner.admin.read(`${event.at}/overview`)).confirmed_count).toBe(1);
});
