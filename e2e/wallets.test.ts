import { randomInt } from 'node:crypto';
import { expect, follow, PASSWORD, signIn, test as base } from './support/accounts.ts';
import { DESK, giveByApi, inDialog } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { openTab } from './support/member-steps.ts';
import { tap } from './support/steps.ts';

const test = base.extend({
  async treasurer({ api }, use) {
    const login = { username: 'treasurer@example.org', password: PASSWORD };
    const { access_token } = await api('POST', 'auth/login', login);
    await use((method, path, body?) => api(method, `church/roll${path}`, body, access_token));
  },
});

test('a treasurer settles guests’ wallets by keyboard, undoes a slip, and answers on a gift', async ({
  page,
  api,
  treasurer,
}) => {
  const given = [];
  for (const name of ['On Gift', 'Third Key', 'Second Key', 'First Key']) {
    const phone = `055${randomInt(100, 999)}1111`;
    const member = await treasurer('POST', '', { name, phone });
    const gift = await giveByApi(api, 'GRACE', 1200, { method: { kind: 'mobile_money', phone } });
    given.push({ member, gift });
  }
  const credited = () =>
    Promise.all(
      given.map(async ({ member }) => (await treasurer('GET', `/${member._id}/gifts`)).total),
    );
  await page.setViewportSize(DESK);
  await signIn(page, 'treasurer@example.org');
  await openTab(page, 'Transactions');
  await follow(page, 'guests may be members');
  const rows = page.getByRole('list', { name: 'Guests’ wallets' }).getByRole('listitem');
  await expect(rows.first().getByRole('button', { name: 'Yes, First Key' })).toBeFocused();
  await expectAccessible(page);

  for (const key of ['y', 'n', 'y']) await page.keyboard.press(key);
  await expect(rows.nth(1)).toContainText('It stays a guest’s.');
  await expect.poll(credited).toEqual([0, 1, 0, 1]);
  await rows.nth(1).getByRole('button', { name: 'Undo' }).click();
  await rows.nth(1).getByRole('button', { name: 'Yes, Second Key' }).dblclick();
  await expect(rows.nth(1)).toContainText('The gift now counts for Second Key.');
  expect(await credited()).toEqual([0, 1, 1, 1]);

  await page.goto(`/church/transactions/${given[0].gift._id}`);
  await tap(page, 'Yes, On Gift');
  await expect.poll(credited).toEqual([1, 1, 1, 1]);
  await page.reload();
  await follow(page, 'See them on the roll');
  await page.getByRole('button', { name: /1111/ }).click();
  await page.getByLabel('It never was theirs').check();
  await inDialog(page, 'Forget this wallet');
  await expect.poll(credited).toEqual([0, 1, 1, 1]);
});
