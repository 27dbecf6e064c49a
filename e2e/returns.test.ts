import { readPdf } from '#server/testing/read-pdf.ts';
import { expect, field, follow, signIn, signOut, test } from './support/accounts.ts';
import { DESK, inDialog, minorOf, rowsOf, stat } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded } from './support/member-steps.ts';
import { closeLastMonth } from './support/returns.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

test('an assembly signs off and remits once, though the reply is lost; headquarters confirms, sends the return back and changes the shares', async ({
  page,
  network,
}) => {
  await signIn(page, 'bethel@example.org');
  await closeLastMonth(page);
  await expectAccessible(page);
  const returnPath = new URL(page.url()).pathname;
  const pdf = await downloaded(page, () => tap(page, 'PDF'));
  expect((await readPdf(pdf.content))[0]).toMatch(
    /Signed off by Mercy Frimpong.*The shares are invented/,
  );
  await follow(page, 'See what is outstanding');
  await tap(page, 'Record a remittance');
  await field(page, 'Receiver').selectOption('Living Waters Fellowship');
  await field(page, 'Amount (GHS)').fill('12,50');
  Object.assign(network, { mode: 'drop_reply', only: '/remittances' });
  await inDialog(page, 'Save');
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  network.mode = 'pass';
  await inDialog(page, 'Save');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect.poll(() => minorOf(stat(page, 'Unconfirmed'))).toBe(12_50);
  await signOut(page);

  await signIn(page, 'hq@example.org', { to: '/church/returns/remittances?q=bethel' });
  await tap(page, 'Bethel Assembly');
  await inDialog(page, 'Confirm that it arrived');
  await expect(rowsOf(page, 'Remittances')).toHaveText([/12\.50Confirmed/]);
  await follow(page, 'Months');
  for (const name of ['Kumasi Area', 'Bantama District', 'Bethel Assembly'])
    await rowsOf(page, 'By church').getByRole('link', { name }).click();
  await expect(page).toHaveURL((url) => url.pathname === returnPath);
  await tap(page, 'Send back');
  await field(page, 'Reason').fill('A Sunday is missing');
  await inDialog(page, 'Send back');
  await expect(page.getByText(/^Sent back by Samuel Darko.*A Sunday is missing/)).toBeVisible();

  await page.goto('/church/returns/rules/new');
  const tithe = page.getByRole('group', { name: 'Tithe' });
  await tithe.getByLabel('Assembly').fill('42,5');
  await tap(page, 'Save');
  await expect(page.getByRole('alert')).toHaveText('These add up to 102.5%, not 100%.');
  await expectAccessible(page);
  await tithe.getByLabel('HQ').fill('22.5');
  await tap(page, 'Save');
  await expect(page.getByRole('row', { name: /^Tithe/ })).toHaveText([
    'Tithe42.5%20%15%22.5%',
    'Tithe40%20%15%25%',
  ]);
});
