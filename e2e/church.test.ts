import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, inDialog, keptForOffline, rowsOf, stat } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded, openTab } from './support/member-steps.ts';
import { sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

test('a treasurer finds a gift and refunds part of it once, though the reply is lost; a lost dispute takes the rest', async ({
  page,
  api,
  network,
  sandbox,
}) => {
  const gift = await giveByApi(api, 'GRACE', 8700, { giver: { name: 'Yaa Ɔsɛe-Tutu' } });
  await signIn(page, 'treasurer@example.org');
  await openTab(page, 'Transactions');
  await page.getByRole('searchbox').fill('osee tutu');
  await expect(rowsOf(page, 'Transactions')).toHaveText([new RegExp(gift.reference)]);
  await expectAccessible(page);
  await tap(page, 'Export');
  expect((await downloaded(page, () => tap(page, 'CSV'))).content.toString()).toContain(
    'Yaa Ɔsɛe-Tutu',
  );
  await tap(page, 'Close');
  await rowsOf(page, 'Transactions').getByRole('link').click();

  await tap(page, 'Refund');
  await field(page, 'Amount').fill('90');
  await field(page, 'Reason').fill('Meant less');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('That is more than is left of the gift.');
  await field(page, 'Amount').fill('20');
  Object.assign(network, { mode: 'cut', only: '/refund' });
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('do not know yet');
  network.mode = 'drop_reply';
  await page.keyboard.press('Enter');
  await expect(page.getByText(/^GH₵\s20\.00 has been paid back/)).toBeVisible();
  network.mode = 'pass';
  await inDialog(page, 'Close');
  const refunds = page.getByRole('region', { name: 'Refunds' }).getByRole('listitem');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(refunds).toHaveText([/20\.00.*Paid back.*Meant less/]);
  await expectAccessible(page);

  const givers = await page.context().newPage();
  await givers.goto(`/give/${gift.reference}`);
  await expect(givers.getByText(/GH₵\s20\.00 of it was refunded to you/)).toBeVisible();
  await expect(givers.getByRole('region', { name: 'Receipt' })).toContainText(/Refunded-GH₵\s20/);
  await givers.close();

  await sandbox.answer('dispute');
  await expect(page.getByText(/^Answer by/)).toBeVisible();
  await sandbox.post(`disputes/${(await sandbox.state()).disputes.at(-1).id}/lose`);
  await expect(refunds).toHaveCount(2);
  await expect(page.getByText('Refunded', { exact: true }).first()).toBeVisible();
});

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
