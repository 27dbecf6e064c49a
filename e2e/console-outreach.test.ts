import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, inDialog, rowsOf } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { openAndCache, sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

const openPhone = async (browser, baseURL) =>
  (await browser.newContext({ baseURL, viewport: { width: 360, height: 740 } })).newPage();
const fact = (within, label) => within.locator('dt', { hasText: label }).locator('+ dd');

test('a group is gathered and sent an SMS once, whose link opts out; wording is edited', async ({
  page,
  browser,
  baseURL,
  sandbox,
}) => {
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Groups');
  await expect(rowsOf(page, 'Groups').first()).toContainText('Choir');
  await expectAccessible(page);
  await tap(page, 'Add a group');
  await field(page, 'Name').fill('Ushers');
  await inDialog(page, 'Save');
  await tap(page, 'Add people');
  await page.getByRole('dialog').getByRole('searchbox').fill('024 000 2001');
  await page.getByRole('dialog').getByRole('button', { name: /2001/ }).click();
  await expect(page.getByText(/^Added: /)).toBeVisible();
  await inDialog(page, 'Done');
  await expect(rowsOf(page, 'People')).toHaveCount(1);
  await expectAccessible(page);

  await follow(page, 'Write an SMS');
  await field(page, 'Message').fill('Ɔsɛe asks all ushers to come at seven');
  await expect(fact(page, 'Pages in all')).toHaveText('2');
  await expectAccessible(page);
  await tap(page, 'Use plain letters');
  await expect(fact(page, 'Pages in all')).toHaveText('1');
  await tap(page, 'Review and send');
  await expect(fact(page.getByRole('dialog'), 'Recipients')).toHaveText('1');
  // The first reply is lost, and the admin sends again.
  await page.route('**/admin/bulk-sms', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await inDialog(page, 'Send now');
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  await inDialog(page, 'Send now');
  await expect(page.getByText('Finished')).toBeVisible();
  await expectAccessible(page);
  const texts = await sandbox.smsTo('0240002001');
  expect(texts).toEqual([expect.stringMatching(/^Osee asks all ushers to come at seven\nSTOP: /)]);

  const phone = await openPhone(browser, baseURL);
  await phone.goto(texts[0].split('STOP: ')[1]);
  await tap(phone, 'Stop announcements');
  await sees(phone, 'They have stopped');
  await expectAccessible(phone);
  await signIn(phone, 'member2@example.org', { to: '/notifications/settings' });
  const announcements = phone.getByRole('switch', { name: 'Church announcements' });
  await expect(announcements).not.toBeChecked();
  await announcements.click();
  await expect(announcements).toBeChecked();
  await phone.context().close();

  await follow(page, 'Bulk SMS');
  await expect(rowsOf(page, 'Bulk SMS').first()).toContainText('Ushers');
  await expectAccessible(page);
  await follow(page, 'Wording');
  await expect(rowsOf(page, 'Wording').first()).toBeVisible();
  await expectAccessible(page);
  await follow(page, 'Receipt');
  await field(page, 'SMS').fill('Thank you for {{amount}}');
  await expect(page.getByText('needs is missing. {{reference}}')).toBeVisible();
  await field(page, 'SMS').fill('Thank you for {{amount}}. {{reference}}');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(
    'Thank you for GHS 150.00.',
  );
  await expectAccessible(page);
  await tap(page, 'Save');
  await expect(page.getByText('Saved.')).toBeVisible();
  await tap(page, 'Reset to the default');
  await inDialog(page, 'Reset to the default');
  await expect(field(page, 'SMS')).toHaveValue(/received your gift/);

  await expectAudited(page, /changed/, 'Receipt');
  await expectAudited(page, /sent/, 'Ushers');
  await expectAudited(page, 'Group added', 'Ushers');
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('a post is written, published and read with no network; a request is closed', async ({
    page,
    browser,
    baseURL,
  }) => {
    await signIn(page, 'admin@example.org');
    await openSection(page, 'Content');
    await follow(page, 'Write news');
    await field(page, 'Title').fill('New <i>hall</i>');
    await field(page, 'Text').fill('It opens on **Sunday**.');
    await page.getByRole('radio', { name: 'German' }).check();
    await field(page, 'Title').fill('Neuer Saal');
    await tap(page, 'Save as a draft');
    await expect(field(page, 'Text')).toHaveAttribute('aria-invalid', 'true');
    await field(page, 'Text').fill('Er öffnet am Sonntag.');
    await tap(page, 'Save as a draft');
    await page.getByLabel('Choose a picture').setInputFiles('public/icon-512.png');
    await expect(page.getByRole('img', { name: 'Picture' })).toBeVisible();
    await tap(page, 'Publish');
    await expect(page.getByRole('button', { name: 'Unpublish' })).toBeVisible();
    await expectAccessible(page);

    const guest = await openPhone(browser, baseURL);
    await openAndCache(guest);
    await guest.goto('/faqs');
    await guest.getByText('Can I give with no network?').click();
    await expect(guest.getByText('you are charged once')).toBeVisible();
    await expectAccessible(guest);
    await guest.goto('/news');
    await sees(guest, 'New <i>hall</i>');
    await guest.context().setOffline(true);
    await guest.reload();
    await follow(guest, 'New <i>hall</i>');
    await expect(guest.getByRole('article').locator('strong')).toHaveText('Sunday');
    await expectAccessible(guest);
    await guest.context().close();

    await page.getByRole('main').getByRole('link', { name: 'News' }).click();
    await tap(page, 'Move down: New <i>hall</i>');
    await expect(rowsOf(page, 'News').nth(1)).toContainText('English, German');
    await expectAccessible(page);

    await openSection(page, 'Support');
    await field(page, 'Status').selectOption('Answered');
    await page.getByRole('searchbox').fill('no sms came');
    await expect(rowsOf(page, 'Support')).toHaveCount(1);
    await expectAccessible(page);
    await follow(page, 'No SMS receipt on Sunday');
    await expect(page.getByRole('region', { name: 'Asked by' })).toContainText(
      'member@example.org',
    );
    await tap(page, 'Close the request');
    await expect(page.getByRole('button', { name: 'Open it again' })).toBeVisible();
    await expectAccessible(page);

    await expectAudited(page, /status changed/);
    await expectAudited(page, /published/, 'New <i>hall</i>');
  });
});
