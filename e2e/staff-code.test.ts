import { readdirSync, readFileSync } from 'node:fs';
import { at, expect, signIn, test } from './support/accounts.ts';

/** A call that only staff make, or a text that only they read. */
const MARKS = {
  admin: /[`'"]admin\/(?!auth\/)|Audit trail/,
  church: /[`'"]church\/(?!verify\/|auth\/|more|\*)|Reconciled: /,
};
const marksIn = (files) =>
  Object.keys(MARKS).filter((kind) =>
    files.some((file) =>
      MARKS[kind].test(
        readFileSync(`dist/app/assets/${file}`, 'utf8').replaceAll(/[`'"]admin\/(?:more|\*)/g, ''),
      ),
    ),
  );

test("a member's visit, precache included, fetches no admin or church code, nor a church's any of the console", async ({
  page,
  network,
}) => {
  const fetched = () =>
    network.seen.flatMap(({ url }) => /^\/assets\/([^?]+\.js)/.exec(url)?.[1] ?? []);
  expect(marksIn(readdirSync('dist/app/assets').filter((file) => file.endsWith('.js')))).toEqual([
    'admin',
    'church',
  ]);

  await signIn(page, 'member2@example.org');
  await page.evaluate(() => navigator.serviceWorker.ready);
  for (const path of ['/admin/users', '/church']) {
    await page.goto(path);
    await at(page, '/not-authorized');
  }
  expect(fetched().filter((file) => marksIn([file]).length > 0)).toEqual([]);

  await page.goto('/auth/account');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('button', { name: 'Counter at Grace' }).click();
  const menu = page.getByRole('navigation', { name: 'Main menu' }).getByRole('link');
  await expect(menu).toHaveText([/Dashboard/, /More/, /Account/]);
  await expect(page.getByText('GRACE', { exact: true })).toBeVisible();
  for (const path of ['/admin', '/church/settlements']) {
    await page.goto(path);
    await at(page, '/not-authorized');
  }
  expect(marksIn(fetched())).toEqual(['church']);
});
