import { expect, signIn, test } from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { giftRows, openTab, stored } from './support/member-steps.ts';
import { give, openAndCache, openForm, sees, tap, tapInThePast } from './support/steps.ts';

const offer = (page) => page.getByRole('link', { name: 'Give now without data' });

async function dialStringOn(page) {
  const href = await offer(page).getAttribute('href');
  // A dialler drops whatever follows a bare #.
  expect(href).toMatch(/^tel:[\d*]+%23$/);
  return decodeURIComponent(href.slice('tel:'.length));
}

/** Pays on the sandbox's phone, which is reached past the app's network, as USSD is. */
async function payByDialling(browser, demo, wallet, dial, confirmation) {
  const phone = await browser.newPage({ baseURL: demo.origin });
  await phone.goto('/sandbox/phone');
  await phone.getByLabel("This phone's number").fill(wallet);
  await phone.getByRole('textbox', { name: 'Dial' }).fill(dial);
  await tap(phone, 'Call');
  await expect(phone.getByRole('status')).toContainText(confirmation);
  await tap(phone, '1');
  await tap(phone, 'Send');
  await expect(phone.getByRole('status')).toContainText('Thank you');
  await tap(phone, 'Approve');
  await expect(phone.getByText(/received your gift/)).toBeVisible();
  await phone.close();
}

test.use({ serviceWorkers: 'allow' });

test("a member's gift that is dialled before its outbox arrives is one gift, one charge, and theirs", async ({
  page,
  context,
  browser,
  demo,
  sandbox,
  member,
}) => {
  const wallet = member.phone;
  await signIn(page, member.email, { stay: true });
  await openAndCache(page);
  await context.setOffline(true);
  await page.getByRole('switch', { name: /Cover the/ }).check();
  await give(page, '50', wallet);
  await sees(page, 'Saved on this phone');
  const dial = await dialStringOn(page);
  await expectAccessible(page);
  await page.evaluate(() =>
    document.addEventListener('click', (event) => event.preventDefault(), { once: true }),
  );
  await offer(page).click();
  await expect(page.getByText(/If you paid by dialling/)).toBeVisible();

  await payByDialling(browser, demo, wallet, dial, 'Give GHS 51.00 to Grace Assembly');
  await context.setOffline(false);
  await sees(page, 'Received');
  await openTab(page, 'Home');
  await expect(giftRows(page)).toHaveText([/Tithe.*5[01]\.00/]);
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount: 5100 }]);
});

test('so it is when the outbox arrives first; and with no USSD code, the church’s wallet is offered', async ({
  page,
  context,
  browser,
  demo,
  network,
  sandbox,
  wallet,
}) => {
  await openAndCache(page);
  await context.setOffline(true);
  await tapInThePast(page);
  await give(page, '20', wallet);
  const dial = await dialStringOn(page);
  await page.clock.setSystemTime(Date.now());
  await context.setOffline(false);
  await sees(page, 'Waiting for you');

  await payByDialling(browser, demo, wallet, dial, 'Give GHS 20.00 to Grace Assembly');
  await page.reload();
  await sees(page, 'Received');

  await context.route('**/church/verify/*', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), ussd_code: null } });
  });
  await openForm(page);
  await expect.poll(() => stored(page, 'queries')).toContain('"ussd_code":null');
  Object.assign(network, { mode: 'cut', only: '/api/v2/give/' });
  await give(page, '30', wallet);
  await expect(page.getByRole('region', { name: 'Give now without data' })).toContainText(
    /0240001400.*GRACE ASSEMBLY.*30\.00.*Tithe/,
  );
  await tap(page, 'I sent it: cancel this gift');
  await tap(page, 'Cancel the gift');
  network.mode = 'pass';
  await sees(page, 'Cancelled');
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount: 2000 }]);
});
