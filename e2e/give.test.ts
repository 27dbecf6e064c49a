import { expect, test } from './support/fixtures.ts';
import {
  amountField,
  approveTheOneCharge,
  fill,
  give,
  giveButton,
  openForm,
  sees,
  tap,
} from './support/steps.ts';

test('a gift is split, covers the fee and is anonymous, on another network', async ({
  page,
  network,
  sandbox,
  wallet,
}) => {
  await openForm(page);
  await fill(page, '70', wallet);
  await page.getByRole('switch', { name: /^Split/ }).check();
  await page.getByLabel('Missions').fill('GH₵ 30');
  await page.getByRole('radio', { name: 'AT', exact: true }).check();
  await page.getByRole('switch', { name: /Cover the fee/ }).check();
  await page.getByText('Your details and a note').click();
  await page.getByLabel('Your name').fill('Ama');
  await page.getByRole('switch', { name: /Stay anonymous/ }).check();
  await page.getByLabel('Note', { exact: true }).fill('For Ɔsɛe');
  await page.reload();
  await expect(giveButton(page)).toContainText('101.99');
  await giveButton(page).click();

  await approveTheOneCharge(page, sandbox, 10_199);
  await expect(page.getByRole('region', { name: 'Receipt' })).toContainText(
    /Tithe.*70\.00.*Missions.*30\.00.*1\.99.*For Ɔsɛe/,
  );
  const sent = JSON.parse(network.sends()[0].body);
  expect(sent).toMatchObject({ anonymous: true, total_minor: 10_199, method: { network: 'at' } });
  expect(sent.giver).toEqual({});
});

test('leaving the checkout for a wallet needs a warning, and the receipt comes by mail', async ({
  page,
  sandbox,
  wallet,
}) => {
  await openForm(page);
  await amountField(page).fill('40');
  await page.getByRole('radio', { name: 'Card' }).check();
  await page.getByLabel('Email or phone for the receipt').fill('Ama@example.org');
  await giveButton(page).click();
  await sees(page, 'Checkout');
  await page.goBack();
  await sees(page, 'Pay on the secure page');

  await tap(page, 'Pay another way');
  await expect(page.getByRole('dialog')).toContainText('do not pay there as well');
  await page.getByRole('radio', { name: 'Mobile money' }).check();
  await page.getByLabel('Mobile money number').fill(wallet);
  await page.getByRole('button', { name: /^Pay GH/ }).click();
  await sees(page, 'Approve on your phone');
  await sandbox.answer('approve');
  await sees(page, 'Received');
  expect(await sandbox.charges()).toMatchObject([{ status: 'abandoned' }, { status: 'success' }]);

  await page.goto('/sandbox/inbox');
  await expect(
    page.frameLocator('iframe').first().getByText('received your gift of GH₵ 40.00'),
  ).toBeVisible();
});

test('the field that is wrong gets the focus, in its own red', async ({ page }) => {
  await openForm(page);
  await giveButton(page).click();
  await expect(amountField(page)).toBeFocused();
  await give(page, '5', '+49 151 23456789');
  await expect(page.getByRole('alert')).toContainText('From abroad, pay by card');
  const number = page.getByLabel('Mobile money number');
  await expect(number).toBeFocused();
  const red = await number.evaluate((input) => getComputedStyle(input).borderColor);
  await expect(number).toHaveCSS('outline-color', red);
});

test('a gift that failed while the app was closed is shown, and typing it again is asked about', async ({
  page,
  sandbox,
  wallet,
}) => {
  await openForm(page);
  await give(page, '44', wallet);
  await sees(page, 'Approve on your phone');
  await page.goto('about:blank');
  await sandbox.answer('ignore');

  await openForm(page);
  await expect(page.getByRole('link', { name: /The payment failed.*44\.00/ })).toBeVisible();
  await give(page, '44', wallet);
  await page.getByRole('link', { name: 'Open that gift' }).click();
  await expect(page.getByText('It was not approved in time')).toBeVisible();
  await page.getByRole('link', { name: 'Give', exact: true }).click();
  await expect(amountField(page)).toBeVisible();
  await expect(page.getByRole('link', { name: /The payment failed/ })).toHaveCount(0);
  expect(await sandbox.charges()).toHaveLength(1);
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('a guest gives by mobile money, and her second gift is one tap', async ({
    page,
    context,
    sandbox,
    wallet,
  }) => {
    await openForm(page);
    await fill(page, '25,50', wallet);
    await expect(page.getByRole('radio', { name: 'MTN' })).toBeChecked();
    await page.getByRole('radio', { name: 'Missions' }).check();
    await giveButton(page).click();
    await sees(page, 'Approve on your phone');
    await expect(page.getByRole('button', { name: /again|another way$/ })).toHaveText([
      'I gave another way',
    ]);

    await expect(page.getByText('dial *170#, then press 6 and 3')).toBeVisible();

    const opening = context.waitForEvent('page');
    await page.getByRole('link', { name: /test phone/ }).click();
    const phone = await opening;
    await expect(phone.getByText('Pay GHS 25.50?')).toBeVisible();
    await tap(phone, 'Approve');
    await expect(phone.getByText(/received your gift of GHS 25.50/)).toBeVisible();
    await phone.close();
    await sees(page, 'Received');
    await expect(page.getByRole('region', { name: 'Receipt' })).toContainText(
      /Grace Assembly.*Missions.*25\.50/,
    );

    await page.getByRole('link', { name: 'Done' }).click();
    await giveButton(page).click();
    await sees(page, 'Approve on your phone');
    await expect(page.getByRole('region', { name: 'Your gift' })).toContainText('Missions');
    expect(await sandbox.charges()).toMatchObject([
      { amount: 2550 },
      { amount: 2550, wallet: { phone: wallet } },
    ]);
  });

  test('a giver abroad pays by card, and the result opens on a device that knows nothing', async ({
    page,
    browser,
    sandbox,
  }) => {
    await sandbox.control({ webhooks: 'lose' });
    await openForm(page);
    await amountField(page).fill('1 250,00');
    await page.getByRole('radio', { name: 'Card' }).check();
    await expect(page.getByText('charged in Ghana cedis (GHS)')).toBeVisible();
    await page.getByLabel('Email or phone for the receipt').fill('+49 151 23456789');
    await giveButton(page).click();

    await expect(page.getByText('GHS 1,250.00')).toBeVisible();
    await page.getByLabel('Is declined').check();
    await tap(page, 'Pay by card');
    await expect(page.getByRole('alert')).toContainText('Declined');
    await tap(page, 'Pay by card');
    await sees(page, 'Received');
    expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount: 125_000 }]);
    await expect.poll(() => sandbox.smsTo('+4915123456789')).toHaveLength(1);

    const elsewhere = await browser.newPage();
    await elsewhere.goto(page.url());
    await sees(elsewhere, 'Received');
    await elsewhere.close();
  });
});
