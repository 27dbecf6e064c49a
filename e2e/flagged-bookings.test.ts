import { addDays, dayIn } from '#common/platform/days.ts';
import { expect, PASSWORD, signIn, test } from './support/accounts.ts';
import { DESK, rowsOf } from './support/church-steps.ts';

test.use({ viewport: DESK });

test('a flagged payment for a booking shows its church and payer, and leads to the booking', async ({
  page,
  api,
  asAdmin,
  sandbox,
  wallet,
}) => {
  const day = addDays(dayIn(new Date(), 'UTC'), 300);
  const { _id: event_id } = await asAdmin('POST', 'events', {
    name: 'Choir Retreat',
    place: 'Aburi',
    start_day: day,
    end_day: day,
    fee_minor: 5000,
    church_id: (await api('GET', 'church/verify/GRACE'))._id,
  });
  await asAdmin('POST', `events/${event_id}/publish`);
  const login = { username: 'member@example.org', password: PASSWORD };
  const { access_token } = await api('POST', 'auth/login', login);
  const booking = {
    booking_id: crypto.randomUUID(),
    event_id,
    attendees: [{ name: 'Kwame Zebedee', sex: 'male' }],
    method: { kind: 'mobile_money', phone: wallet },
  };
  await api('POST', 'member/bookings', booking, access_token);
  await sandbox.answer('approve', { amount: 4000 });

  await signIn(page, 'admin@example.org', { to: '/admin/flagged?q=choir' });
  const row = rowsOf(page, 'Flagged payments');
  await expect(row).toContainText(/Grace Assembly.*Choir Retreat.*Abena Mensah/);
  await row.getByRole('button').click();
  await page.getByRole('dialog').getByRole('link').click();
  await expect(rowsOf(page, 'Bookings')).toContainText('Abena Mensah');
});
