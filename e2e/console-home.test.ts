import { at, expect, field, PASSWORD, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, inDialog, minorOf, rowsOf, stat } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded } from './support/member-steps.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

test('the home is live, the search works by keyboard, and the logs and audit trail record the visit', async ({
  page,
  api,
  sandbox,
}) => {
  await signIn(page, 'admin@example.org');
  await expect(page.getByRole('region', { name: 'Online now' })).toContainText('Naomi Sarpong');
  await expect(page.getByRole('region', { name: 'Sign-ups' })).toContainText('Members');
  await page.getByText(/^Setting up/).click();
  await expect(page.getByRole('link', { name: /Turn on two-step sign-in/ })).toBeVisible();

  const before = await minorOf(stat(page, 'Today'));
  const gift = await giveByApi(api, 'BETHEL', 4400);
  await expect.poll(() => minorOf(stat(page, 'Today'))).toBe(before + 4400);
  const counter = page.getByRole('link', { name: /^Settlements \d+ not yet paid out/ });
  const due = await minorOf(counter);
  await sandbox.post('payouts', { status: 'pending' });
  const bethel = await api('POST', 'auth/login', {
    username: 'bethel@example.org',
    password: PASSWORD,
  });
  await api('POST', 'church/settlements/refresh', {}, bethel.access_token);
  await expect.poll(() => minorOf(counter)).toBeGreaterThan(due);
  await tap(page, 'Check now');
  await expect(page.getByText('The books agree.')).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('osee');
  await expect(page.getByRole('option').first()).toContainText('Ɔsɛe');
  await expectAccessible(page);
  await page.getByRole('combobox').fill(gift.reference);
  await expect(page.getByRole('option')).toContainText([gift.reference]);
  await page.keyboard.press('Enter');
  await at(page, `/admin/transactions/${gift._id}`);

  await openSection(page, 'Logs');
  await expect(
    rowsOf(page, 'Pages opened').filter({ hasText: 'Admin Dashboard' }).first(),
  ).toBeVisible();
  await page.getByRole('link', { name: 'Sign-ins' }).click();
  await expect(rowsOf(page, 'Sign-ins').filter({ hasText: 'Naomi Sarpong' }).first()).toContainText(
    'Signed in',
  );
  await expectAccessible(page);
  await tap(page, 'Export');
  expect((await downloaded(page, () => tap(page, 'CSV'))).content.toString()).toContain(
    'Signed in,Naomi Sarpong',
  );
  await inDialog(page, 'Close');

  await expectAudited(page, 'Ledger check started', 'Naomi Sarpong');
  await expectAudited(page, 'Log exported');
  await page.getByRole('searchbox').fill(gift.reference);
  await field(page, 'Who').selectOption('system');
  await expect(rowsOf(page, 'Audit trail')).toHaveCount(1);
  await tap(page, 'Gift received');
  await expect(page.getByRole('table', { name: 'Changes' })).toContainText('Received');
  await expectAccessible(page);
});
