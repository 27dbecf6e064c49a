import { expectAccessible } from './support/expect-accessible.ts';
import { expect, test } from './support/fixtures.ts';
import {
  amountField,
  collectErrors,
  fill,
  giveButton,
  openAndCache,
  openForm,
  sees,
  tap,
} from './support/steps.ts';

test.use({ serviceWorkers: 'allow' });

for (const [skin, width] of [
  ['Light', 360],
  ['Dark', 1440],
]) {
  test(`every screen passes axe and logs no error: ${skin}, ${width} px`, async ({
    page,
    network,
    sandbox,
    wallet,
  }) => {
    const errors = collectErrors(page);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    const check = async (heading) => {
      await sees(page, heading);
      await expectAccessible(page);
    };

    await page.goto('/settings');
    await page.getByRole('radio', { name: skin }).check();
    await check('Settings');
    for (const [address, heading] of [
      ['/', 'Give to your church'],
      ['/give/find', 'Or choose your area'],
      ['/nowhere', 'Page not found'],
    ]) {
      await page.goto(address);
      await check(heading);
    }
    await openAndCache(page);
    await expect(page.locator('html')).toHaveCSS('color-scheme', skin.toLowerCase());
    await amountField(page).fill('1.500');
    await giveButton(page).click();
    await expectAccessible(page);
    await fill(page, '18', wallet);
    await page.getByRole('switch', { name: /^Split/ }).check();
    await page.getByText('Your details and a note').click();
    await expectAccessible(page);

    network.mode = 'cut';
    await giveButton(page).click();
    await check('Saved on this phone');
    network.mode = 'pass';
    await check('Approve on your phone');
    await sandbox.answer('decline');
    await check('The payment failed');
    await tap(page, 'Pay another way');
    await check('How would you like to pay?');
    await page.getByRole('button', { name: /^Pay GH/ }).click();
    await sees(page, 'Approve on your phone');
    await sandbox.answer('approve');
    await check('Received');
    await page.getByRole('link', { name: 'My gifts' }).click();
    await check('Earlier');
    expect(errors).toEqual([]);
  });
}

test('the progress bar, the button to the top, a toast and forgetting all work', async ({
  page,
  network,
  wallet,
}) => {
  await openAndCache(page);
  await fill(page, '5', wallet);
  await page.getByText('Your details and a note').click();
  await page.getByLabel('Note', { exact: true }).focus();
  await tap(page, 'Back to top');
  await expect(page.getByRole('button', { name: 'Back to top' })).toHaveCount(0);

  await page.getByRole('link', { name: 'Settings' }).click();
  await tap(page, 'Forget my details');
  await expect(page.getByText('The form will start empty')).toBeVisible();
  await expect(page.getByText('The form will start empty')).toHaveCount(0);

  network.mode = 'hang';
  await page.getByRole('link', { name: 'Give', exact: true }).click();
  await sees(page, 'Find your church');
  await expect(page.getByTestId('progress')).toBeAttached();
});

test.describe('with no service worker', () => {
  test.use({ serviceWorkers: 'block' });

  test('a gift can be made with the keyboard alone', async ({ page, sandbox, wallet }) => {
    await openForm(page);
    const { keyboard } = page;
    for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Tab']) await keyboard.press(key);
    // It is a suggested amount. While none of those is chosen, Tab may stop on more than one.
    await keyboard.type('10');
    for (const key of ['Tab', 'Tab', 'ArrowRight', 'Tab', 'Tab']) await keyboard.press(key);
    await keyboard.type(`${wallet}\n`);
    await sees(page, 'Approve on your phone');
    await expect(page.getByRole('region', { name: 'Your gift' })).toContainText('Offering');
    expect(await sandbox.charges()).toMatchObject([{ amount: 1000 }]);
  });

  test('the language is kept, names the offering types, and is that of the receipt', async ({
    page,
    sandbox,
    wallet,
  }) => {
    await page.goto('/settings');
    await page.getByRole('radio', { name: 'Português' }).click();
    await sees(page, 'Definições');
    await page.goto('/give?church=GRACE');
    await expect(page.getByRole('radio', { name: 'Dízimo' })).toBeChecked();
    await page.getByLabel('Número da carteira móvel').fill(wallet);
    await tap(page, 'Ofertar');
    await expect(page.getByRole('alert')).toHaveText('Introduza um valor acima de zero.');

    await page.getByRole('textbox', { name: 'Valor' }).fill('8,5');
    await page.getByRole('button', { name: /^Ofertar GH₵\s8\.50/ }).click();
    await sees(page, 'Aprove no seu telemóvel');
    await sandbox.answer('approve');
    await expect
      .poll(() => sandbox.smsTo(wallet))
      .toEqual([expect.stringContaining('recebeu a sua oferta de GHS 8.50')]);
  });
});
