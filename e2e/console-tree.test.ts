import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, inDialog, rowsOf, stat } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded } from './support/member-steps.ts';
import { sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

const choose = (page, ...rows) =>
  page.getByLabel('Choose a file').setInputFiles({
    name: 'north.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(
      [
        'Our assemblies',
        'Assembly;Area;District;Founded;Bank;Account no;Leader;Admin email',
        ...rows,
      ].join('\r\n'),
    ),
  });
const closed = (page) => expect(page.getByRole('dialog')).toHaveCount(0);

test('assemblies go from a spreadsheet to receiving gifts, and their profile and members are looked after', async ({
  page,
  read,
}) => {
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Church map');
  await follow(page, 'Import churches');
  await expect(page.getByRole('button', { name: 'Sample file (CSV)' })).toBeVisible();
  await expectAccessible(page);
  await choose(page, 'Savanna One;Wa Area;Tumu District;31-02-1988');
  await expect(rowsOf(page, 'Problems').first()).toContainText(/Row 3.*31-02-1988.*no such date/);
  await expect(page.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await tap(page, 'Discard this file');
  await inDialog(page, 'Discard this file');

  await choose(
    page,
    'Savanna One;Wa Area;Tumu District;04/03/1990;MTN;244123456;Ama Bawa;ama.bawa@example.org',
    'Savanna Two;Wa Area;Tumu District;;Test Bank;1234560000;Issah Seidu;issah@example.org',
  );
  await expect(rowsOf(page, 'Problems')).toHaveCount(2);
  await expectAccessible(page);
  await field(page, 'Administrator’s name').selectOption('Leader');
  await expect(stat(page, 'New')).toContainText('4');
  await page.getByRole('radio', { name: 'March 4, 1990' }).click();
  await tap(page, 'Import');
  await follow(page, 'Approve the churches that are ready');

  await page.getByRole('searchbox').fill('savanna');
  await expect(rowsOf(page, 'Churches')).toHaveCount(2);
  await field(page, 'Select all on this page').check();
  await expectAccessible(page);
  await tap(page, 'Approve and invite');
  await inDialog(page, 'Approve and invite');
  await expect(rowsOf(page, 'Churches')).toHaveText([
    /Savanna One.*HOLDER 3456.*0244123456.*To confirm.*not the church’s/,
    /Savanna Two.*knows no such account/,
  ]);
  await field(page, 'Select all on this page').check();
  await expect(rowsOf(page, 'Churches').getByRole('checkbox')).toHaveCount(1);
  await expectAccessible(page);
  await tap(page, 'Confirm accounts');
  await inDialog(page, 'Confirm accounts');
  await expect(rowsOf(page, 'Churches')).toHaveText([
    /Savanna Two.*knows no such account/,
    /Savanna One.*HOLDER 3456.*Done/,
  ]);
  expect((await read('ama.bawa@example.org')).link).toBeTruthy();
  await expectAccessible(page);

  await follow(page, 'Savanna Two');
  await tap(page, 'Edit the set-up');
  await field(page, 'Account number').fill('1234567001');
  await inDialog(page, 'Save');
  await closed(page);
  await tap(page, 'Edit the profile');
  await field(page, 'Town').fill('Gwollu');
  await inDialog(page, 'Save');
  await expect(page.getByRole('definition').filter({ hasText: 'Gwollu' })).toBeVisible();
  await expectAccessible(page);

  await openSection(page, 'Churches');
  await follow(page, 'In bulk');
  await expect(rowsOf(page, 'In bulk').first()).toContainText('Approvals');
  await expectAccessible(page);
  await follow(page, 'Members');
  await page.getByRole('searchbox').fill('bawa');
  await expect(rowsOf(page, 'Members')).toHaveText([/Ama Bawa.*Savanna One/]);
  await expectAccessible(page);
  await tap(page, 'Export');
  expect(String((await downloaded(page, () => inDialog(page, 'CSV'))).content)).toContain(
    'Ama Bawa',
  );
  await inDialog(page, 'Close');

  await expectAudited(page, 'Church list imported', 'north.csv');
  await expectAudited(page, 'Church approved', 'Savanna One');
  await expectAudited(page, 'Church changed', 'Savanna Two');
  await expectAudited(page, 'Members exported');
});

test('the church map is walked by keyboard, and a church is added, renamed, moved and removed', async ({
  page,
}) => {
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Church map');
  const item = (name) => page.getByRole('treeitem', { name });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(item('Kumasi Area')).toHaveAttribute('aria-expanded', 'false');
  await page.getByRole('tree').focus();
  await press('k', 'ArrowRight');
  await expect(item('Ejisu District')).toBeVisible();
  await press('ArrowDown', 'ArrowDown', 'Enter');
  await sees(page, 'Ejisu District');
  await expectAccessible(page);

  await tap(page, 'Remove');
  await expect(page.getByRole('dialog')).toContainText(/cannot be removed.*Churches under it/);
  await inDialog(page, 'Close');
  await tap(page, 'Add an assembly');
  await field(page, 'Name').fill('Ebenezer Assembly');
  await inDialog(page, 'Save');
  await expect(page.getByRole('alert')).toContainText('already');
  await field(page, 'Name').fill('Riverside Assembly');
  await inDialog(page, 'Save');
  await sees(page, 'Riverside Assembly');
  await tap(page, 'Rename');
  await field(page, 'Name').fill('Ɔsɛe Memorial');
  await inDialog(page, 'Save');
  await sees(page, 'Ɔsɛe Memorial');
  await tap(page, 'Move');
  await page.getByRole('dialog').getByRole('searchbox').fill('hohoe');
  await page.getByRole('button', { name: /Hohoe District/ }).click();
  await inDialog(page, 'Move');
  await expect(page.getByText('Ho Area › Hohoe District')).toBeVisible();

  await page.getByRole('searchbox').fill('osee mem');
  await page.getByRole('button', { name: /Ɔsɛe Memorial.*Hohoe District/ }).click();
  await expect(item('Ɔsɛe Memorial')).toHaveAttribute('aria-selected', 'true');
  await tap(page, 'Remove');
  await inDialog(page, 'Remove');
  await sees(page, 'Hohoe District');
  await expectAudited(page, 'Church moved', 'Ɔsɛe Memorial');
  await expectAudited(page, 'Church removed', 'Ɔsɛe Memorial');
});
