import { at, expect, field, follow, signOut, test } from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { approveTheOneCharge, give, openForm, sees, tap } from './support/steps.ts';

/** On the demo's roll, with past tithes and no account. */
const EFUA = { name: 'Efua Boateng', phone: '0240002002', number: '103' };

test('from the poster to her own card takes four taps, and her phone remembers her', async ({
  page,
  sandbox,
  read,
}) => {
  let taps = 0;
  await page.exposeFunction('noteTap', () => (taps += 1));
  await page.addInitScript(() => {
    addEventListener('pointerdown', () => window.noteTap(), true);
    // As Chrome on Android hands over the code of an SMS that names the site.
    window.OTPCredential = Object;
    navigator.credentials.get = () => new Promise((resolve) => (window.receiveSms = resolve));
  });
  const receiveCode = async () => {
    await expect(field(page, 'Code')).toHaveAttribute('autocomplete', 'one-time-code');
    await page.evaluate((sms) => window.receiveSms(sms), await read(EFUA.phone));
  };

  await openForm(page);
  await give(page, '50', EFUA.phone);
  await approveTheOneCharge(page, sandbox, 5000);
  await follow(page, 'See all my giving');
  await expect(field(page, 'Code')).toBeVisible();
  await page.reload();
  await receiveCode();
  await field(page, 'Your name').fill(EFUA.name);
  await expectAccessible(page);
  await tap(page, 'Continue');
  await field(page, 'Member number or birth date').fill(EFUA.number);
  await expectAccessible(page);
  await tap(page, 'Confirm');
  await at(page, '/home');
  await expect(page.getByRole('button', { name: /Give GH₵.50\.00 again/ })).toBeVisible();
  const card = page.locator('section', { has: page.getByRole('heading', { name: /tithe card/i }) });
  await expect(card.getByRole('listitem')).toHaveCount(12);
  await expect(page.getByText('Are these gifts yours?')).toBeHidden();
  expect(taps).toBe(4);
  expect(
    (await sandbox.smsTo(EFUA.phone)).filter((sms) => sms.includes('sign-in code')),
  ).toHaveLength(1);

  const askForCode = async () => {
    await field(page, 'Your mobile number').fill(EFUA.phone);
    await tap(page, 'Send me a code');
    await receiveCode();
  };
  await signOut(page);
  await askForCode();
  await at(page, '/auth/account');

  await signOut(page);
  await page.evaluate(() => localStorage.clear());
  await askForCode();
  await sees(page, 'Confirm that it is you');
  await expectAccessible(page);
  await field(page, 'Member number or birth date').fill('22 June 1975');
  await tap(page, 'Confirm');
  await expect(page.getByText(EFUA.name)).toBeVisible();
});
