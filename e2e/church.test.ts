import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, inDialog, keptForOffline, stat } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded, openTab } from './support/member-steps.ts';
import { sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

test('the dashboard shows its last figures after a restart with no network', async ({
  phone,
  network,
}) => {
  let page = await (await phone()).newPage();
  await signIn(page, 'bethel@example.org', { stay: true });
  const year = await stat(page, 'This year').textContent();
  await sees(page, 'Over time');
  await keptForOffline(page, 'offerings-graph');

  network.mode = 'cut';
  page = await (await phone({ offline: true, viewport: { width: 360, height: 740 } })).newPage();
  await page.goto('/church');
  await expect(stat(page, 'This year')).toHaveText(year);
  await sees(page, 'Over time');
  await expect(page.getByText(/^Updated .* ago/)).toBeVisible();
  await expectAccessible(page);
  await openTab(page, 'Transactions');
  await sees(page, 'No connection');
});

test("a church adds a type of its own, and that type's link, poster and slide", async ({
  page,
}) => {
  await signIn(page, 'bethel@example.org', { to: '/church/settings' });
  await tap(page, 'Add an offering type');
  await field(page, 'English').fill('Harvest');
  await inDialog(page, 'Save');
  await expect(page.getByRole('button', { name: /^Harvest/ })).toBeVisible();

  await openTab(page, 'Share');
  await field(page, 'Offering type').selectOption('Harvest');
  expect((await downloaded(page, () => tap(page, 'Download the PDF'))).name).toMatch(/\.pdf$/);
  expect((await downloaded(page, () => tap(page, 'Save the picture'))).name).toBe('BETHEL.png');
  await expectAccessible(page);
  await follow(page, /give\?church=BETHEL&type=/);
  await sees(page, 'Give');
  // So many types make a list, and not a row of buttons.
  const type = page.getByRole('combobox', { name: 'Offering type' });
  await expect(type.locator('option:checked')).toHaveText('Harvest');
});
