import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { man, test } from '#server/testing/test-events.ts';

test("nothing in staff's lists or exports is a ticket, or lets anyone act as whoever booked", async ({
  app,
  planner,
  office,
}) => {
  const { admin } = planner;
  const event = await planner.publish();
  const request = event.request([man('Yaw')]);
  const unpaid = await ok(office.as('member').post('member/bookings', request));
  const paid = await event.paid('member', man('Kofi'));

  const shown = [];
  for (const path of [
    'attendees',
    'bookings',
    `bookings/${paid._id}`,
    `bookings/${unpaid._id}`,
    'gate?q=kofi',
    'attendees/export/all?format=csv',
    'bookings/export/all?format=csv',
  ]) {
    const body = await ok(admin.get(`${event.at}/${path}`));
    shown.push(Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body));
  }
  expect(shown.at(-1)).toContain(paid.reference);
  expect(shown.join()).not.toContain(paid.attendees[0].ticket_code);
  expect(shown.join()).not.toContain(request.booking_id);

  const other = office.as('member2');
  for (const { _id, reference } of [unpaid, paid]) {
    expect(await outcome(app.get(`tickets/${reference}`))).toBe('ticket_not_valid');
    expect(
      await ok(admin.post(`${event.at}/check-ins`, { scan_id: randomUUID(), code: reference })),
    ).toMatchObject({ result: 'unknown' });
    expect(await outcome(other.get(`member/bookings/${_id}`))).toBe('booking_not_found');
    for (const action of ['pay', 'otp', 'cancel'])
      expect(await outcome(other.post(`member/bookings/${_id}/${action}`, { otp: '123456' }))).toBe(
        'booking_not_found',
      );
    expect((await app.get(`give/verify?reference=${reference}`)).status).toBe(404);
    expect((await app.get(`give/${reference}/receipt`)).status).toBe(404);
    for (const action of ['pay', 'otp', 'cancel'])
      expect((await app.post(`give/${reference}/${action}`, { otp: '123456' })).status).toBe(404);
  }
  expect((await event.read('member', unpaid)).status).toBe('held');
});
