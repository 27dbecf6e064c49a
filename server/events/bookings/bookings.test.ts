import { expect } from 'vitest';
import { HOLD_MS } from '#common/events/limits.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { DORM, FEE, man, test, TWIN, woman } from '#server/testing/test-events.ts';
import { eventually } from '#server/testing/test-sockets.ts';

const bedsOf = ({ attendees }) => attendees.map(({ bed }) => bed?.room);
const OWN = 'member/bookings';

test('a booking sent four times is charged once, and its fee is in the ledger and the settlement but is not giving', async ({
  app,
  planner,
  office,
  users,
}) => {
  const member = office.as('member');
  const event = await planner.publish(
    {},
    ['Men', 'male', DORM, 1, 4],
    ['Lodge', 'any', TWIN, 2, 2],
  );
  const request = event.request([
    man('Kofi', TWIN),
    woman('Ama', TWIN),
    man('Yaw', DORM),
    woman('Esi'),
  ]);
  expect(await outcome(member.post(OWN, { ...request, total_minor: 61_999 }))).toBe(
    'price_changed',
  );
  const sent = [
    await ok(member.post(OWN, request)),
    ...(await Promise.all([1, 2, 3].map(() => ok(member.post(OWN, request))))),
  ];
  const [held] = sent;
  expect(new Set(sent.map(({ reference }) => reference)).size).toBe(1);
  expect(app.world.transactions).toMatchObject([{ amount: 62_000 }]);
  expect(held).toMatchObject({ status: 'held', payment: { next_step: 'approve_prompt' } });
  expect(held.attendees.map(({ ticket_code }) => ticket_code)).toEqual([null, null, null, null]);
  expect(await outcome(office.as('member2').post(OWN, request))).toBe('booking_conflict');
  expect(await outcome(app.byLink(held, 'pay'))).toBe('gift_not_found');

  await app.act(held.payment, 'approve');
  const booking = await event.read('member', held);
  expect(bedsOf(booking)).toEqual(['L1', 'L1', 'M1', undefined]);
  expect(await ok(users.guest.get(`tickets/${booking.attendees[2].ticket_code}`))).toMatchObject({
    name: 'Yaw',
    bed: { block: 'Men', room: 'M1' },
  });
  expect(
    (await users.inbox(MEMBER_PHONE)).filter((text) =>
      text.includes(`/events/bookings/${held._id}`),
    ),
  ).toHaveLength(1);

  await office.paid({}, 'member');
  expect(await app.balances()).toMatchObject({ event_fees: -62_000, 'giving Tithe': -5000 });
  expect((await member.list('member/transactions')).map(({ total_minor }) => total_minor)).toEqual([
    5000,
  ]);
  const statement = (await readPdf(await member.read('member/statement?year=2027'))).join();
  expect([...new Set(statement.match(/\d+\.\d\d\b/g))]).toEqual(['50.00']);
  expect((await office.as('grace').read('church/transactions/report')).currencies).toMatchObject([
    { total: { gift_count: 1, giving_minor: 5000, fees_minor: 98 } },
  ]);
  const { income } = await planner.admin.read(`${event.at}/overview`);
  expect(income).toMatchObject({ received_minor: 62_000, fees_minor: 1209, net_minor: 60_791 });

  await ok(member.post(`${OWN}/${held._id}/cancel`, { attendee_ids: [booking.attendees[3]._id] }));
  await eventually(async () => expect((await event.read('member', held)).refunded_minor).toBe(FEE));
  const settlement = await office.settle();
  expect(settlement).toMatchObject({
    flags: [],
    refunds: [{ event: { _id: event._id }, amount_minor: FEE }],
  });
  expect(settlement.by_type).toMatchObject([
    { names: { en: 'Tithe' }, gross_minor: 5000 },
    {
      event_id: event._id,
      names: { en: 'Easter Convention' },
      gross_minor: 62_000,
      fees_minor: 1209,
      refunds_minor: FEE,
    },
  ]);
  expect((await office.as('grace').read('church/settlements/summary')).currencies).toMatchObject([
    { unsettled_minor: 0, refunds_owed_minor: 0 },
  ]);
});

test('case 22: with two beds left, a party of three is told so and not charged, and two of three singles get one', async ({
  app,
  planner,
}) => {
  const event = await planner.publish(
    {},
    ['Men', 'male', DORM, 1, 2],
    ['Women', 'female', DORM, 1, 9],
  );
  expect(await outcome(event.book('member', man('A', DORM), man('B', DORM), man('C', DORM)))).toBe(
    'no_beds',
  );
  expect([app.world.transactions, await app.count('bookings')]).toEqual([[], 0]);

  const singles = await Promise.all(
    ['member', 'member2', 'grace'].map((role) => outcome(event.book(role, man(role, DORM)))),
  );
  expect(singles.map(String).toSorted()).toEqual(['no_beds', 'ok', 'ok']);
  expect(app.world.transactions).toHaveLength(2);
  expect((await app.get(`events/${event._id}/availability`)).body.kinds).toEqual([
    { ...DORM, free: { male: 0, female: 9, any: 0 } },
  ]);
});

test('case 23: money that comes after its hold gets a bed if one is free, and else is flagged for a bed or a refund', async ({
  app,
  planner,
  office,
}) => {
  const { admin } = planner;
  const event = await planner.publish(
    {},
    ['Men', 'male', DORM, 1, 3],
    ['Lodge', 'any', TWIN, 1, 1],
  );
  const late = [];
  for (const name of ['Lucky', 'Moved', 'Refunded'])
    late.push(await ok(event.book('member', man(name, DORM))));
  expect(await outcome(event.book('member', man('Fourth')))).toBe('too_many_holds');
  app.pass(HOLD_MS);
  await event.paid('member2', man('Quick', DORM), man('Quicker', DORM));
  for (const { payment } of late) await app.act(payment, 'approve');

  const states = async () =>
    Promise.all(
      late.map((each) =>
        event
          .read('member', each)
          .then((found) => [found.status, ...bedsOf(found)].join(' ').trim()),
      ),
    );
  expect(await states()).toEqual(['confirmed M1', 'unplaced', 'unplaced']);
  expect((await admin.read('admin/dashboard/attention')).concerns.bookings).toBe(2);
  expect(await admin.list('admin/events?attention=true')).toHaveLength(1);
  expect(
    (await office.as('member').list('auth/notifications')).filter(
      ({ kind }) => kind === 'booking_unplaced',
    ),
  ).toHaveLength(2);

  const [, moved, refunded] = late.map(({ _id }) => `${event.at}/bookings/${_id}`);
  await ok(admin.post(`${moved}/place`));
  expect(await outcome(admin.post(`${refunded}/place`))).toBe('no_beds');
  await ok(admin.post(`${refunded}/cancel`, { refund: 'by_rule' }));
  expect(await states()).toEqual(['confirmed M1', 'confirmed L1', 'cancelled']);
  expect(app.world.refunds).toMatchObject([{ amount: 14_000 }]);
  expect(await admin.list(`${event.at}/bookings?attention=true`)).toEqual([]);
});

test('after a decline or a lapsed hold, trying again charges only if the places can be held', async ({
  app,
  planner,
  office,
}) => {
  const member = office.as('member');
  const event = await planner.publish({ capacity: 1, closes_day: '2027-01-03' });
  const held = await ok(event.book('member', man('Kofi')));
  const pay = (attempt) => member.post(`${OWN}/${held._id}/pay`, { attempt });
  expect(await outcome(pay(2))).toBe('payment_in_progress');
  await app.act(held.payment, 'decline');
  expect(await outcome(event.book('member2', man('Yaw')))).toBe('event_full');

  app.pass(HOLD_MS);
  await app.sweep();
  expect((await event.read('member', held)).status).toBe('expired');
  const other = await ok(event.book('member2', man('Yaw')));
  expect(await outcome(pay(2))).toBe('event_full');
  expect(app.world.transactions).toHaveLength(2);

  // Cancelled with its prompt still out, and then paid after all.
  await ok(office.as('member2').post(`${OWN}/${other._id}/cancel`));
  await app.act((await ok(pay(2))).payment, 'approve');
  await app.act(other.payment, 'approve');
  await app.sweep();
  await eventually(async () =>
    expect(await event.read('member2', other)).toMatchObject({
      status: 'cancelled',
      refunded_minor: FEE,
    }),
  );
  expect((await event.read('member', held)).status).toBe('confirmed');

  app.setTime('2027-01-04T00:00:00Z');
  expect(await outcome(event.book('member2', man('Late')))).toBe('registration_closed');
});
