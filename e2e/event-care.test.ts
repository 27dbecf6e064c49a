import { expect, field, signIn } from './support/accounts.ts';
import { inDialog } from './support/church-steps.ts';
import { test } from './support/event-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { sees, tap } from './support/steps.ts';

test('booking someone again is asked about, cancelling says whose place goes, and a refund that fails says so at once', async ({
  page,
  member,
  events,
  sandbox,
}) => {
  const event = await events.publish({ fee_minor: 4000 });
  const method = { kind: 'mobile_money', phone: member.phone };
  const first = await events.book(member.email, event, ['Afia Ɔsɛe'], method);
  await sandbox.answer('approve');
  await signIn(page, member.email, { to: `/events/${event._id}/book` });
  await field(page, 'Full name').fill('afia osee');
  await page.getByRole('radio', { name: 'Female' }).check();
  await tap(page, /^Pay /);
  await sees(page, 'Already booked: afia osee');
  await expect(page.getByRole('dialog').getByRole('link')).toContainText('Afia Ɔsɛe');
  await expectAccessible(page);
  expect(await sandbox.charges()).toHaveLength(1);
  await inDialog(page, 'It is someone else: book');
  await sees(page, 'Approve on your phone');
  expect(await sandbox.charges()).toHaveLength(2);

  await sandbox.control({ refunds: 'pending' });
  await page.goto(`/events/bookings/${first._id}`);
  await sees(page, 'You are booked');
  await tap(page, 'Cancel the booking');
  await expect(page.getByRole('dialog')).toContainText('Not coming: Afia Ɔsɛe');
  await inDialog(page, 'Yes, cancel');
  await expect(page.getByText('Refund on its way')).toBeVisible();
  await sandbox.post(`refunds/${(await sandbox.state()).refunds.at(-1).id}/failed`);
  await expect(page.getByText('Your refund has not gone through.')).toBeVisible();
  await expect(page.getByText('Refund on its way')).toBeHidden();
});

test('a wrong check-in is undone on its attendee, after the next person too', async ({
  page,
  member,
  events,
}) => {
  const event = await events.publish();
  await events.book(member.email, event, ['Afia Mensah', 'Afia Owusu']);
  await signIn(page, 'admin@example.org', { to: `/admin/events/${event._id}/gate` });
  for (const name of ['Afia Mensah', 'Afia Owusu']) {
    await page.getByRole('searchbox').fill(name);
    await tap(page, new RegExp(`^${name}`));
    await tap(page, 'Next person');
  }
  await sees(page, 'Just checked in');
  await expectAccessible(page);
  await tap(page, 'Undo check-in: Afia Mensah');
  await inDialog(page, 'Undo check-in');
  await expect(page.getByText('Checked in: 1 / 2')).toBeVisible();

  await page.getByRole('searchbox').fill('afia');
  await expect(page.getByRole('button', { name: /^Afia/ })).toHaveCount(2);
  await tap(page, 'Undo check-in: Afia Owusu');
  await inDialog(page, 'Undo check-in');
  await expect(page.getByText('Checked in: 0 / 2')).toBeVisible();
});
