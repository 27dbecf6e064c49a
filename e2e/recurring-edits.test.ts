import { randomUUID } from 'node:crypto';
import { addDays, dayIn, formatDay } from '#common/platform/days.ts';
import { expect, follow, PASSWORD, signIn, test as base } from './support/accounts.ts';
import { openTab, stored } from './support/member-steps.ts';
import { openAndCache, sees, tap } from './support/steps.ts';

const test = base.extend({
  /** A wallet's weekly offering that starts in three days, open on its member's screen. */
  plan: async ({ page, api, member }, use) => {
    const login = { username: member.email, password: PASSWORD };
    const { access_token } = await api('POST', 'auth/login', login);
    const church = await api('GET', 'church/verify/GRACE');
    const start = addDays(dayIn(new Date(), church.time_zone), 3);
    const terms = {
      plan_id: randomUUID(),
      church_id: church._id,
      currency: 'GHS',
      lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 2000 }],
      method: { kind: 'mobile_money', phone: member.phone },
      frequency: 'weekly',
      start_day: start,
    };
    const { _id } = await api('POST', 'member/recurring-offerings', terms, access_token);
    await signIn(page, member.email, { stay: true });
    await openAndCache(page);
    await page.goto(`/recurring-offering/${_id}`);
    await use({
      path: `/recurring-offering/${_id}`,
      day: (weeks) => addDays(start, 7 * weeks),
      read: () => api('GET', `member/recurring-offerings/${_id}`, undefined, access_token),
    });
  },
});

test.use({ serviceWorkers: 'allow' });

test('offline, an edit says that it needs a network, and the list says what is waiting and what is next', async ({
  page,
  network,
  plan,
}) => {
  // An offering's own page lists its dates, and those have no links.
  const row = page
    .getByRole('main')
    .getByRole('listitem')
    .filter({ has: page.getByRole('link') });
  await follow(page, 'Edit');
  await page.getByLabel('Note').fill('Thanks');
  await expect.poll(() => stored(page, 'queries')).toContain('weekly');
  network.mode = 'cut';
  await tap(page, 'Save');
  await expect(page.getByRole('alert')).toContainText('This needs a network');
  await expect(page.getByLabel('Note')).toHaveValue('Thanks');

  await page.goBack();
  await tap(page, 'Skip');
  await openTab(page, 'Recurring');
  await expect(row).toContainText(`Waiting to send: skip ${formatDay(plan.day(0))}`);
  await expect(row).toContainText(`Next: ${formatDay(plan.day(1))}`);

  await page.clock.setSystemTime(`${addDays(plan.day(1), 1)}T12:00:00Z`);
  await page.reload();
  await expect(row).toContainText(`Next: ${formatDay(plan.day(2))}`);

  await row.getByRole('link').click();
  await sees(page, 'Next dates');
  await tap(page, 'Pause');
  await openTab(page, 'Recurring');
  await expect(row).toContainText('Waiting to send: pause');
  await expect(row).not.toContainText('Next:');
});
