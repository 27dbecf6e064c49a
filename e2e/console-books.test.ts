import sharp from 'sharp';
import { expect, field, signIn, test } from './support/accounts.ts';
import { DESK, inDialog, rowsOf } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

async function pickChurch(page, label, typed, name) {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('searchbox', { name: label }).fill(typed);
  await dialog.getByRole('button', { name }).first().click();
}

test('an admin gives an area an offering type and orders it by keyboard, then brands the app', async ({
  page,
  api,
  demo,
}) => {
  const typesAt = async (code) =>
    (await api('GET', `church/verify/${code}`)).offering_types.map(({ name }) => name);
  await signIn(page, 'admin@example.org', { to: '/admin/offering-types' });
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

  await expectAudited(page, 'Offering type reordered', 'Area levy');
  await expectAudited(page, 'Setting changed', 'Name and logo');
});
