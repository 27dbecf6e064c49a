import sharp from 'sharp';
import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, inDialog, rowsOf } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded } from './support/member-steps.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

async function pickChurch(page, label, typed, name) {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('searchbox', { name: label }).fill(typed);
  await dialog.getByRole('button', { name }).first().click();
}

async function exportCsv(page) {
  await tap(page, 'Export');
  const { content } = await downloaded(page, () => tap(page, 'CSV'));
  await tap(page, 'Close');
  return content.toString();
}

test("an admin refunds any church's gift, reports on all, and clears a short settlement and the flagged payments", async ({
  page,
  api,
}) => {
  const gift = await giveByApi(api, 'BETHEL', 6400);
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Transactions');
  await tap(page, 'Church All');
  await pickChurch(page, 'Church', 'kumasi', /^Kumasi Area/);
  await expect(page).toHaveURL(/church_id=/);
  const gifts = rowsOf(page, 'Transactions');
  await page.getByRole('searchbox').fill(gift.reference);
  await expect(gifts).toHaveText([/Bethel Assembly/]);
  await expectAccessible(page);
  await gifts.getByRole('link').click();
  await tap(page, 'Refund');
  await field(page, 'Reason').fill('Wrong church');
  await page.keyboard.press('Enter');
  await inDialog(page, 'Close');
  await expect(page.getByRole('region', { name: 'Refunds' })).toContainText('Paid back');
  await expectAccessible(page);

  await openSection(page, 'Reports');
  await page.getByRole('radio', { name: 'By church' }).check();
  await page.getByRole('table').getByRole('link', { name: 'Kumasi Area' }).click();
  await expect(page.getByRole('table')).toContainText('Bantama District');
  await expectAccessible(page);
  expect((await downloaded(page, () => tap(page, 'CSV'))).content.toString()).toContain(
    'Bantama District',
  );

  await openSection(page, 'Recurring offerings');
  await expect(rowsOf(page, 'Recurring offerings').first()).toBeVisible();
  await expectAccessible(page);
  expect(await exportCsv(page)).toContain('Grace Assembly');

  await openSection(page, 'Settlements');
  await follow(page, /^Settlements to look at/);
  const short = rowsOf(page, 'Settlements').filter({ hasText: 'Short' }).last();
  await expect(short).toBeVisible();
  await expectAccessible(page);
  await short.getByRole('link').click();
  await tap(page, 'Mark as looked into');
  await page.getByLabel('What you found').fill('A bank charge of 5.00');
  await inDialog(page, 'Save');
  await expect(page.getByText(/^Looked into by an admin/)).toBeVisible();
  await expectAccessible(page);

  await openSection(page, 'Flagged payments');
  const flag = (text) =>
    rowsOf(page, 'Flagged payments').filter({ hasText: 'Bethel' }).filter({ hasText: text });
  await flag('80.00').getByRole('button').click();
  await expectAccessible(page);
  await inDialog(page, 'Pay it back');
  await page.getByRole('button', { name: /^Pay back GH₵\s80\.00/ }).click();
  await expect(page.getByRole('dialog')).toContainText('has been paid back');
  await inDialog(page, 'Back');
  await expect(flag('80.00')).toContainText('Paid back');
  await flag('Wrong amount').getByRole('button').click();
  await inDialog(page, 'Settled another way');
  await field(page, 'How it was settled').fill('Repaid in cash');
  await inDialog(page, 'Record as settled');
  await expect(flag('Wrong amount')).toContainText('Settled another way');
  await follow(page, 'Disputes');
  await expect(rowsOf(page, 'Disputes').first()).toContainText('Grace Assembly');
  await expectAccessible(page);

  for (const action of [
    'Refund requested',
    'Report exported',
    'Recurring offerings exported',
    'Settlement resolved',
    'Payment resolved',
  ])
    await expectAudited(page, action);
});

test('an admin gives an area an offering type and orders it by keyboard, then brands the app and tests its mail', async ({
  page,
  api,
  sandbox,
  demo,
  asAdmin,
}) => {
  const typesAt = async (code) =>
    (await api('GET', `church/verify/${code}`)).offering_types.map(({ name }) => name);
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Offering types');
  await tap(page, 'Add an offering type');
  await field(page, 'English').fill('tithe');
  await page.getByRole('radio', { name: 'Chosen churches' }).check();
  await pickChurch(page, 'Add a church', 'kumasi', /^Kumasi Area/);
  await inDialog(page, 'Save');
  await expect(field(page, 'English')).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page);
  await field(page, 'English').fill('Area levy');
  await inDialog(page, 'Save');
  const types = rowsOf(page, 'Offering types');
  await expect(types.last()).toContainText('Kumasi Area and all under it');
  const up = page.getByRole('button', { name: 'Move Area levy up' });
  await up.focus();
  for (const place of [-2, -3]) {
    await page.keyboard.press('Enter');
    await expect(types.nth(place)).toContainText('Area levy');
    await expect(up).toBeFocused();
  }
  await expectAccessible(page);
  expect(await typesAt('BETHEL')).toContain('Area levy');
  await tap(page, 'Tithe');
  await inDialog(page, 'Remove');
  await expect(page.getByRole('dialog')).toContainText('It cannot be removed');
  await inDialog(page, 'Back');
  await inDialog(page, 'Back');
  await tap(page, 'Area levy');
  await inDialog(page, 'Remove');
  await inDialog(page, 'Remove');
  await expect(types.filter({ hasText: 'Area levy' })).toHaveCount(0);

  await openSection(page, 'Settings');
  const fees = page.getByRole('region', { name: 'Fees' });
  const share = fees.getByLabel('platform’s share');
  await share.fill('12');
  await tap(fees, 'Save');
  await expect(fees.getByRole('alert')).toContainText('from 0 to 10');
  await share.fill('0,5');
  await asAdmin('PUT', 'settings/fees', { gateway_basis_points: 200 });
  await tap(fees, 'Save');
  await inDialog(page, 'Yes, save it');
  await expect(fees.getByRole('alert')).toContainText('Someone else changed this');
  await tap(fees, 'Drop my changes, and show what is saved');
  await expect(fees.getByLabel('Paystack’s rate')).toHaveValue('2');
  await asAdmin('PUT', 'settings/fees', { gateway_basis_points: 195 });

  const brand = page.getByRole('region', { name: 'Name and logo' });
  const rename = async (name) => {
    await field(brand, 'Name').fill(name);
    await tap(brand, 'Save');
    await expect(page).toHaveTitle(`Settings · ${name}`);
  };
  await rename('Living Waters');
  const buffer = await sharp({ create: { width: 90, height: 60, channels: 3, background: '#a33' } })
    .png()
    .toBuffer();
  await brand
    .getByLabel('Choose a logo')
    .setInputFiles({ name: 'crest.png', mimeType: 'image/png', buffer });
  await expect(page.locator('img[src$="/small.png"]').first()).toHaveJSProperty('naturalWidth', 64);
  await expectAccessible(page);
  const manifest = await page.evaluate(async () => (await fetch('/manifest.webmanifest')).json());
  expect(manifest).toMatchObject({ name: 'Living Waters', start_url: '/give' });
  const icon = await (await fetch(demo.origin + manifest.icons.at(-1).src)).arrayBuffer();
  expect(await sharp(icon).metadata()).toMatchObject({ width: 512, height: 512 });
  await tap(brand, 'Remove');
  await rename('Offertory');

  await page.getByRole('link', { name: 'Security', exact: true }).last().click();
  await expect(field(page, 'Idle timeout (minutes)')).toHaveValue('5');
  await expectAccessible(page);
  await follow(page, 'Providers');
  const mail = page.getByRole('region', { name: 'Mail' });
  await tap(mail, 'Send a test');
  await expect(mail).toContainText('The provider took the message');
  expect(await sandbox.mail()).toContainEqual(
    expect.objectContaining({ subject: 'A test message' }),
  );
  await expectAccessible(page);

  await expectAudited(page, 'Offering type reordered', 'Area levy');
  await expectAudited(page, 'Setting changed', 'Name and logo');
  await expectAudited(page, 'Provider tested', 'Mail');
});
