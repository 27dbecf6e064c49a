import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, rowsOf } from './support/church-steps.ts';
import { expectAudited } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { openAndCache, sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

const openPhone = async (browser, baseURL) =>
  (
    await browser.newContext({
      baseURL,
      viewport: { width: 360, height: 740 },
      serviceWorkers: 'allow',
    })
  ).newPage();

test('a post is written, published and read with no network', async ({
  page,
  browser,
  baseURL,
}) => {
  await signIn(page, 'admin@example.org', { to: '/admin/content' });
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

  await expectAudited(page, /published/, 'New <i>hall</i>');
});
