import { expect, PASSWORD, signIn, test } from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { stored } from './support/member-steps.ts';
import { approveTheOneCharge, fill, giveButton, openAndCache, tap } from './support/steps.ts';

test.use({ serviceWorkers: 'allow' });

test('with no network a member gives for her husband too, is not offered dialling, and it is one charge', async ({
  page,
  network,
  sandbox,
  member,
  api,
}) => {
  const login = { username: 'grace@example.org', password: PASSWORD };
  const { access_token: staff } = await api('POST', 'auth/login', login);
  const add = (name) => api('POST', 'church/roll', { name, household: member.email }, staff);
  const [own, husband] = [await add('Esi Test'), await add('Fiifi Test')];
  await api('POST', `church/roll/accounts/${member.id}/link`, { member_id: own._id }, staff);

  await signIn(page, member.email, { stay: true });
  await openAndCache(page);
  await expect.poll(() => stored(page, 'queries')).toContain('Fiifi Test');
  network.mode = 'cut';
  await page.reload();
  await page.getByText('Give for others too').click();
  await tap(page, 'Fiifi Test');
  await page.keyboard.type('30');
  await fill(page, '70', member.phone);
  await expectAccessible(page);
  await giveButton(page).click();
  await expect(page.getByText('Tithe for Fiifi Test')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Try to send now' })).toBeVisible();
  await expect(page.locator('a[href^="tel:"]')).toHaveCount(0);

  network.mode = 'pass';
  await approveTheOneCharge(page, sandbox, 10_000);
  const { data } = await api('GET', `church/roll/${husband._id}/gifts`, undefined, staff);
  expect(data).toMatchObject([{ total_minor: 3000, status: 'success' }]);

  await page.goto('/home');
  await page.getByRole('link', { name: /100\.00.*For you and Fiifi Test/ }).click();
  await expect(giveButton(page)).toContainText(/100\.00.*For you and Fiifi Test/);
});
