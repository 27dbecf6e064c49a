import { FORM_BUDGET_BYTES } from '../scripts/build/budgets.ts';
import { expect, PASSWORD, signIn, test } from './support/accounts.ts';
import {
  amountField,
  appHasForm,
  approveTheOneCharge,
  collectErrors,
  fill,
  give,
  giveButton,
  openAndCache,
  openForm,
  sees,
} from './support/steps.ts';

// The give form between the first reply and the app: on a weak cell, that can be a minute.

const FORM = '/give?church=GRACE';
const numberField = (page) => page.getByLabel('Mobile money number');

/** Keeps the app from loading. The result lets it. */
function holdApp(network) {
  Object.assign(network, { mode: 'cut', only: '/assets/index-' });
  return () => Object.assign(network, { mode: 'pass', only: '' });
}

test.use({ viewport: { width: 360, height: 640 } });

for (const [locale, label] of [
  ['de-DE', /^GH₵\s20\.00 spenden MTN/],
  ['fr-FR', /^Donner GH₵\s20\.00 MTN/],
]) {
  test.describe(() => {
    test.use({ locale });

    test(`the first reply alone is a whole form on one screen, within its budget: ${locale}`, async ({
      page,
      network,
    }) => {
      Object.assign(network, { mode: 'hang', only: '/assets/' });
      await page.goto(FORM);
      const giveTop = (await page.locator('[type=submit]').boundingBox()).y;
      for (const part of [
        page.getByRole('link', { name: /^Grace Assembly/ }),
        page.locator('[name=amount]'),
        page.locator('[name=type]').last(),
        page.locator('[name=phone]'),
      ]) {
        const { y, height } = await part.boundingBox();
        expect(y + height).toBeLessThan(giveTop);
      }
      await page.getByRole('radio', { name: 'GH₵ 20' }).check();
      await page.locator('[name=phone]').fill('024 123 4567');
      await expect(page.getByRole('button', { name: label })).toBeInViewport({ ratio: 1 });

      const { headers, body } = network.seen[0].reply;
      expect(headers['content-encoding']).toBe('br');
      expect(body.length).toBeLessThanOrEqual(FORM_BUDGET_BYTES);
    });
  });
}

test('the app hydrates the form in mid-word, and keeps what was typed, the focus and the problems', async ({
  page,
  network,
  sandbox,
  wallet,
}) => {
  const errors = collectErrors(page);
  const letAppLoad = holdApp(network);
  await page.goto(FORM);
  await amountField(page).fill('1.500');
  await giveButton(page).click();
  await expect(amountField(page)).toBeFocused();
  await expect(page.getByRole('alert')).toHaveText([/1,500\.00 or 1\.50/, /ten digits/]);

  await amountField(page).fill('300');
  await page.getByText('Months of this tithe').click();
  const months = page.getByRole('checkbox');
  const chosen = [await months.nth(10).inputValue(), await months.nth(11).inputValue()];
  for (const index of [11, 10]) await months.nth(index).check();
  await numberField(page).pressSequentially(wallet.slice(0, 5));
  const typedIn = await numberField(page).elementHandle();

  letAppLoad();
  await appHasForm(page);
  expect(await typedIn.evaluate((input) => input === document.activeElement)).toBe(true);
  await expect(page.getByRole('alert')).toHaveText([/ten digits/]);
  await page.keyboard.type(`${wallet.slice(5)}\n`);
  await approveTheOneCharge(page, sandbox, 30_000);
  expect(JSON.parse(network.sends()[0].body).tithe_months).toEqual(chosen);
  expect(errors).toEqual([]);
});

test('case 25: a gift that is tapped before the app has loaded outlives the network and the page, and is one gift', async ({
  page,
  network,
  sandbox,
  wallet,
}) => {
  Object.assign(network, { mode: 'cut', only: '/assets/' });
  await page.goto(FORM);
  network.only = '';
  await fill(page, '25', wallet);
  await giveButton(page).dblclick();
  await sees(page, 'Saved on this phone');
  await expect(page.getByText('GH₵ 25.00 to Grace Assembly')).toBeVisible();
  await page.goto('about:blank');

  // The gift is seen through with no app, which then finds it under way.
  const letAppLoad = holdApp(network);
  await page.goto(FORM);
  await sees(page, 'Approve on your phone');
  letAppLoad();
  await expect(page).toHaveURL(/\/gifts\/\d/);
  await approveTheOneCharge(page, sandbox, 2500);
  await page.getByRole('link', { name: 'My gifts' }).click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Received/]);
});

test('with no app, a card goes on to the checkout, and a refusal comes back in the form', async ({
  page,
  network,
  sandbox,
}) => {
  holdApp(network);
  await page.goto(FORM);
  await amountField(page).fill('61');
  await page.getByRole('radio', { name: 'Card' }).check();
  await page.getByLabel('Email or phone for the receipt').fill('+49 151 000000');
  await giveButton(page).click();
  await expect(page.getByRole('alert')).toHaveText('The phone number is not one that we can use.');
  await expect(amountField(page)).toHaveValue('61');

  // The device remembers what was typed, and no gift.
  await page.goto(FORM);
  await expect(page.getByRole('button', { name: /^Give GH₵\s61\.00 Card/ })).toBeVisible();
  await page.getByLabel('Email or phone for the receipt').fill('');
  await giveButton(page).click();
  await sees(page, 'Checkout');
  expect(await sandbox.charges()).toMatchObject([{ amount: 6100 }]);
});

test('a repeat that is tapped before the app has loaded is asked about, and not sent', async ({
  page,
  network,
  sandbox,
  wallet,
}) => {
  await openForm(page);
  await give(page, '27', wallet);
  await sees(page, 'Approve on your phone');
  await page.route('**/assets/index-*', (route) => route.abort());
  await page.goto(FORM);
  await page.getByRole('button', { name: /^Give GH₵\s27\.00/ }).click();
  await sees(page, 'You already started this gift');

  await page.unrouteAll();
  await page.getByRole('link', { name: 'Open that gift' }).click();
  await approveTheOneCharge(page, sandbox, 2700);
  expect(new Set(network.sends().map(({ body }) => JSON.parse(body).gift_id)).size).toBe(1);
});

test('a member’s gift that is tapped before the app has loaded is hers', async ({
  page,
  member,
  sandbox,
  api,
}) => {
  await signIn(page, member.email);
  await page.route('**/assets/index-*', (route) => route.abort());
  await page.goto(FORM);
  await expect(numberField(page)).not.toHaveValue('');
  await amountField(page).fill('28');
  await giveButton(page).click();
  await sees(page, 'Saved on this phone');

  await page.unrouteAll();
  await approveTheOneCharge(page, sandbox, 2800);
  const login = { username: member.email, password: PASSWORD };
  const { access_token } = await api('POST', 'auth/login', login);
  const { data } = await api('GET', 'member/transactions', undefined, access_token);
  expect(data).toMatchObject([{ total_minor: 2800 }]);
});

test('a saved card does not take the place of the wallet that she has begun to give from', async ({
  page,
}) => {
  await signIn(page, 'member@example.org');
  await openForm(page);
  await page.getByRole('radio', { name: /^Visa/ }).check();
  await page.route('**/assets/index-*', (route) => route.abort());
  await page.reload();
  await expect(numberField(page)).not.toHaveValue('');
  await amountField(page).fill('31');
  await page.unrouteAll();
  await appHasForm(page);
  await expect(page.getByRole('radio', { name: /^Visa/ })).not.toBeChecked();
  await expect(giveButton(page)).toHaveText(/31\.00 MTN/);
});

test('after her session has lapsed, the form is a guest’s, and giving does not sign her in again', async ({
  page,
  member,
  sandbox,
  wallet,
}) => {
  await signIn(page, member.email);
  await page.goto('about:blank');
  await page.clock.setSystemTime(Date.now() + 7 * 60_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.route('**/assets/index-*', (route) => route.abort());
  await page.goto(FORM);
  await give(page, '29', wallet);
  // Only a guest's gift is sent with no app.
  await sees(page, 'Approve on your phone');

  await page.unrouteAll();
  await expect(page).toHaveURL(/\/gifts\/\d/);
  await approveTheOneCharge(page, sandbox, 2900);
  await expect(page.getByRole('link', { name: 'See all my giving' })).toBeVisible();
  expect(errors).toEqual([]);
});

test('case 26: a page that a cache gives to two phones makes two gifts, with or without script', async ({
  browser,
  baseURL,
  request,
  sandbox,
  wallet,
}) => {
  const cached = await request.get(FORM);
  expect(cached.headers()['cache-control']).toContain('private');
  const body = await cached.text();
  for (const [made, javaScriptEnabled] of [true, true, false, false].entries()) {
    const phone = await browser.newPage({ baseURL, javaScriptEnabled });
    await phone.route('**/assets/index-*', (route) => route.abort());
    await phone.route(baseURL + FORM, (route) => route.fulfill({ contentType: 'text/html', body }));
    await phone.goto(FORM);
    await give(phone, '26', wallet);
    await sees(phone, 'Approve on your phone');
    expect(await sandbox.charges()).toHaveLength(made + 1);
    await sandbox.answer('approve');
    await phone.close();
  }
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('the service worker opens the rendered form offline, in the language that was chosen', async ({
    page,
    context,
  }) => {
    await openAndCache(page);
    await page.getByText('Language: EN').click();
    await page.getByRole('link', { name: 'Deutsch' }).click();
    const keptHtml = () => page.evaluate(async () => (await caches.match('/give?church=')).text());
    await expect.poll(keptHtml).toContain('<html lang="de"');

    await context.setOffline(true);
    const reply = await page.goto('/give');
    expect(await reply.text()).toContain('Grace Assembly');
    await appHasForm(page);
    await expect(page.getByRole('radio', { name: 'Zehnter' })).toBeChecked();
  });
});
