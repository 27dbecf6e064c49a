import { expect } from 'vitest';
import { HOLD_MS } from '#common/events/limits.ts';
import { MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { man, test, woman } from '#server/testing/test-events.ts';

const OWN = 'member/bookings';

test('a second booking for one attendee is asked about, however the name is typed, and nothing is charged', async ({
  app,
  planner,
  office,
}) => {
  const event = await planner.publish();
  await event.paid('member', man('Kofi Ɔsɛe'));
  const again = event.request([woman('Ama Ɔsɛe'), man('osee,  KOFI')]);

  expect(await office.as('member').post(OWN, again)).toMatchObject({
    status: 409,
    body: { code: 'attendee_booked', details: [{ field: 'attendees.1.name' }] },
  });
  expect(app.world.transactions).toHaveLength(1);
  expect(await office.as('member').list(OWN)).toHaveLength(1);

  const second = await ok(office.as('member').post(OWN, { ...again, book_again: true }));
  expect((await ok(office.as('member').post(OWN, again)))._id).toBe(second._id);
  expect(app.world.transactions).toHaveLength(2);
});

test('an unpaid booking is asked about for as long as its money can come, and a cancelled one is not', async ({
  app,
  planner,
  office,
}) => {
  const event = await planner.publish();
  const unpaid = await ok(event.book('member', man('Kofi')));
  expect(await outcome(event.book('member', man('Kofi')))).toBe('attendee_booked');
  app.pass(HOLD_MS);
  expect(await outcome(event.book('member', man('Kofi')))).toBe('attendee_booked');
  await ok(office.as('member').post(`${OWN}/${unpaid._id}/cancel`));
  await ok(event.book('member', man('Kofi')));
});

test('someone in the booking of another member is known by their name and number together', async ({
  planner,
}) => {
  const event = await planner.publish();
  await event.paid('member', woman('Ama'), man('Kofi', null, { phone: '0209990001' }));
  const byOther = (person) => outcome(event.book('member2', person));

  expect(await byOther(man('Kofi', null, { phone: '+233 20 999 0001' }))).toBe('attendee_booked');
  expect(await byOther(woman('Ama', null, { phone: MEMBER_PHONE }))).toBe('attendee_booked');
  await ok(event.book('member2', woman('Ama'), man('Kofi', null, { phone: '0209990002' })));
});

test('a namesake of the other sex, or at another event, is not asked about', async ({
  planner,
}) => {
  const [event, other] = [await planner.publish(), await planner.publish()];
  await event.paid('member', man('Sena'));
  await ok(event.book('member', woman('Sena')));
  await ok(other.book('member', man('Sena')));
});
