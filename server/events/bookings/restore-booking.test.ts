import { expect } from 'vitest';
import { HOLD_MS } from '#common/events/limits.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { backUp, LIST_FAILS } from '#server/testing/test-backups.ts';
import { DORM, man, test } from '#server/testing/test-events.ts';

async function recover(app) {
  app.control({});
  for (let sweeps = 0; sweeps < 2; sweeps += 1) {
    app.pass(MINUTE_MS);
    await app.sweep();
  }
}

test('until a recovery has ended, nobody can take a place or a bed that a lost booking may hold', async ({
  app,
  planner,
}) => {
  const small = await planner.publish({ capacity: 1 });
  const open = await planner.publish({}, ['Men', 'male', DORM, 1, 1]);
  const backup = await backUp(app);
  const booking = await small.paid('member', man('Kofi'));
  await backup.restore();
  app.control(LIST_FAILS);

  expect(await outcome(small.book('member2', man('Yaw')))).toBe('unavailable');
  expect(await outcome(open.book('member2', man('Yaw', DORM)))).toBe('unavailable');
  expect(await outcome(open.book('member2', man('Yaw')))).toBe('ok');
  await recover(app);
  expect(await small.read('member', booking)).toEqual(booking);
  expect(await outcome(small.book('member2', man('Yaw')))).toBe('event_full');
});

test('a late payment that comes back first does not take the place of one that was in time', async ({
  app,
  planner,
  office,
}) => {
  const event = await planner.publish({ capacity: 1 });
  const backup = await backUp(app);
  const request = event.request([man('Yaw')]);
  const late = await ok(office.as('member2').post('member/bookings', request));
  app.pass(HOLD_MS + MINUTE_MS);
  const booking = await event.paid('member', man('Kofi'));
  await app.act(late.payment, 'approve');
  await backup.restore();
  app.control(LIST_FAILS);

  expect(await outcome(office.as('member').get(`member/bookings/${booking._id}`))).toBe(
    'unavailable',
  );
  await ok(office.as('member2').post('member/bookings', request));
  expect(await outcome(office.as('member2').post(`member/bookings/${late._id}/cancel`))).toBe(
    'unavailable',
  );
  await recover(app);
  expect(await event.read('member', booking)).toEqual(booking);
  expect(await event.read('member2', late)).toMatchObject({ status: 'unplaced', hold_until: null });
  expect(await office.as('member2').notices('booking_unplaced')).toHaveLength(1);
});

test.for(['processed', 'pending'])(
  'a cancellation comes back with its %s refund, frees its place and is not refunded again',
  async (refunds, { app, planner, office }) => {
    const event = await planner.publish({ capacity: 2, refund_percent: 50 });
    const backup = await backUp(app);
    const first = await event.paid('member', man('Kofi'), man('Kwame'));
    const cancel = () =>
      ok(
        office
          .as('member')
          .post(`member/bookings/${first._id}/cancel`, { attendee_ids: [first.attendees[1]._id] }),
      );
    app.control({ refunds });
    await cancel();
    await app.sweep();
    const second = await event.paid('member2', man('Yaw'));
    const before = await event.read('member', first);
    await backup.restore();
    await recover(app);

    expect(await event.read('member', first)).toEqual(before);
    expect(await event.read('member2', second)).toEqual(second);
    await cancel();
    expect(app.world.refunds.map(({ amount }) => amount)).toEqual([5000]);
  },
);
