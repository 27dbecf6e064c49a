import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { addAdmin } from '#server/testing/test-admins.ts';
import { man, test } from '#server/testing/test-events.ts';

const FLAGS = 'admin/flagged-payments';

test('a wrong payment for a booking has its payer, church and booking, and is found by church and event', async ({
  app,
  users,
  office,
  planner,
}) => {
  const admin = office.as('admin');
  const event = await planner.publish();
  const booking = await ok(event.book('member', man('Kwame')));
  await app.act(booking.payment, 'approve', { amount: 4000 });

  const [flag] = await admin.list(FLAGS);
  expect(flag).toMatchObject({
    church: { name: 'Grace Assembly' },
    event: { _id: event._id },
    booking: { reference: booking.reference, payer: 'Abena Mensah' },
    method: { phone_masked: expect.any(String) },
  });
  expect(await admin.read(`${FLAGS}/${flag._id}`)).toEqual(flag);
  const { GRACE, ACCRA, BETHEL } = office.ids;
  for (const query of [`church_id=${GRACE}`, `church_id=${ACCRA}`, 'q=grace', 'q=easter'])
    expect(await admin.list(`${FLAGS}?${query}`), query).toEqual([flag]);
  expect(await admin.list(`${FLAGS}?church_id=${BETHEL}`)).toEqual([]);

  const auditor = await addAdmin(app, users, 'auditor', { roles: ['auditor'] });
  const hidden = await ok(auditor.get(`${FLAGS}/${flag._id}`));
  expect([hidden.booking.payer, hidden.method.phone_masked]).toEqual([null, undefined]);
});
