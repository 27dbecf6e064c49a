import { readPdf } from '#server/testing/read-pdf.ts';
import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, inDialog, rowsOf } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded, openTab } from './support/member-steps.ts';
import { sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

test('a treasurer imports members, merges a duplicate, attaches a gift and prints statements', async ({
  page,
  api,
}) => {
  await giveByApi(api, 'GRACE', 8300, { giver: { name: 'Passing Zed' } });
  await signIn(page, 'treasurer@example.org');
  await openTab(page, 'Members');
  await follow(page, 'Import');
  await page.locator('input[type=file]').setInputFiles({
    name: 'roll.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(
      'Name;Phone;Born;Groups\nƆbɛng Zed;245550100;17-08;Drummers\nAma Zed;245550100;;',
    ),
  });
  await expect(rowsOf(page, 'The first rows, as they were read').first()).toContainText('17-08');
  await tap(page, 'Import');
  await expect(page.getByText('The file is imported.')).toBeVisible();

  await openTab(page, 'Members');
  await follow(page, 'Import');
  await page.locator('input[type=file]').setInputFiles({
    name: 'later.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('Name;Phone;Status\nAma Zed;245550199;Visitor'),
  });
  await page.getByRole('radio', { name: 'Inactive' }).check();
  await page.getByRole('radio', { name: 'Same person' }).check();
  await expect(rowsOf(page, 'Members who would change: 1')).toContainText(
    '024 555 0100 024 555 0199',
  );
  await expectAccessible(page);
  await tap(page, 'Import');
  await tap(page, 'Undo this import');
  await inDialog(page, 'Undo this import');
  await expect(page.getByText('Members put back as they were: 1.')).toBeVisible();
  await openTab(page, 'Members');

  await follow(page, 'Roll');
  await tap(page, 'Add a member');
  await field(page, 'Name').fill('Zed Obeng');
  await field(page, 'Member number').fill('101');
  await field(page, 'Birth date').fill('17.8.1990');
  await inDialog(page, 'Save');
  await expect(page.getByText('Another member has this number.')).toBeVisible();
  await expectAccessible(page);
  await field(page, 'Member number').fill('Z1');
  await inDialog(page, 'Save');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await follow(page, 'Duplicates');
  const pairs = rowsOf(page, 'Duplicates').filter({ hasText: 'Zed' });
  await pairs.getByRole('button', { name: 'Merge' }).click();
  await inDialog(page, 'Merge');
  await expect(pairs).toHaveCount(0);

  await follow(page, 'Roll');
  await page.getByRole('searchbox').fill('z1');
  await expect(rowsOf(page, 'Members')).toHaveCount(1);
  await follow(page, 'Ɔbɛng Zed');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('17-08-1990');
  await tap(page, 'Attach a guest’s gift');
  await page.getByRole('button', { name: /Passing Zed/ }).click();
  await expect(rowsOf(page, 'Gifts to this church')).toHaveText([/83\.00/]);
  await expectAccessible(page);

  await openTab(page, 'Statements');
  await page.getByRole('radio', { name: 'Other dates' }).check();
  await field(page, 'Group').selectOption('Drummers');
  await sees(page, 'New statements');
  await expectAccessible(page);
  await tap(page, 'Make the statements');
  const { content } = await downloaded(page, () => tap(page, 'Download the PDF to print'));
  expect(await readPdf(content)).toEqual([expect.stringMatching(/Ɔbɛng Zed.*Z1.*83\.00/)]);
});

test('a couple gets a joint statement, whose link asks for a birth date', async ({
  page,
  demo,
}) => {
  await signIn(page, 'treasurer@example.org', { to: '/church/roll/households?q=boateng' });
  await follow(page, 'Boateng, Madina');
  for (const name of ['Kojo Boateng', 'Efua Boateng'])
    await page.getByRole('group', { name }).getByRole('checkbox').check();
  await tap(page, 'Save');
  await expect(page.getByText('Kojo Boateng and Efua Boateng share one statement.')).toBeVisible();
  await expectAccessible(page);

  await openTab(page, 'Statements');
  await page.getByRole('radio', { name: 'Email', exact: true }).check();
  await field(page, 'Include members who gave nothing').check();
  await tap(page, 'Make and send them');
  const linkInMail = async () => {
    const { mail } = await (await fetch(`${demo.origin}/sandbox/api/state`)).json();
    return /statement for Efua Boateng[^]*?(\/statements\/\w+)/u.exec(JSON.stringify(mail))?.[1];
  };
  await expect.poll(linkInMail).toBeDefined();

  // A link that leads straight to the PDF goes on to the page that asks.
  await page.goto(`/api/v2${await linkInMail()}`, { waitUntil: 'commit' });
  await field(page, 'Member number or birth date').fill('22 June 1975');
  await expectAccessible(page);
  const { content } = await downloaded(page, () => tap(page, 'Open'));
  expect((await readPdf(content))[0]).toContain('Efua Boateng, Kojo Boateng');
});
