import { expect, test } from './support/fixtures.ts';
import {
  amountField,
  approveTheOneCharge,
  fill,
  give,
  giveButton,
  openAndCache,
  openForm,
  sees,
  tap,
  tapInThePast,
} from './support/steps.ts';

const presenceOf = (sends) =>
  sends.filter(({ reply }) => reply).map(({ body }) => JSON.parse(body).giver_present);

/** Closes the page and then lets the browser see the network again, which starts Background Sync. */
async function giveOfflineAndLeave(context, amount, wallet, beforeOnline = () => undefined) {
  const page = await context.newPage();
  await openAndCache(page);
  await context.setOffline(true);
  await give(page, amount, wallet);
  await sees(page, 'Saved on this phone');
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).sync.getTags()))
    .toHaveLength(1);
  await page.close();
  beforeOnline();
  await context.setOffline(false);
}

test.use({ serviceWorkers: 'allow' });

test('a gift made offline survives a restart, waits for its giver, and is charged once', async ({
  phone,
  network,
  sandbox,
  wallet,
}) => {
  await openAndCache(await (await phone()).newPage());
  network.mode = 'cut';

  let page = await (await phone({ offline: true })).newPage();
  await tapInThePast(page);
  await page.goto('/give');
  await expect(page.getByText(/^Updated .* ago/)).toBeVisible();
  await expect(page.getByText('Offline', { exact: true })).toBeVisible();
  await give(page, '50', wallet);
  await sees(page, 'Saved on this phone');
  await expect(page.getByRole('alertdialog')).toHaveCount(0);

  page = await (await phone()).newPage();
  await page.goto('/give');
  await expect(page.getByRole('link', { name: /Saved on this phone.*50\.00/ })).toBeVisible();
  network.mode = 'pass';
  await page.getByRole('link', { name: /Waiting for you.*50\.00/ }).click();
  expect(await sandbox.charges()).toEqual([]);

  await tap(page, 'Pay now');
  await approveTheOneCharge(page, sandbox, 5000);
});

test('Background Sync sends it with the page closed, and the SMS link pays it', async ({
  phone,
  browser,
  network,
  sandbox,
  wallet,
}) => {
  const context = await phone({ full: true });
  await giveOfflineAndLeave(context, '12', wallet);
  await expect.poll(() => sandbox.smsTo(wallet)).toHaveLength(1);
  expect(presenceOf(network.sends())).toEqual([false]);
  expect(await sandbox.charges()).toEqual([]);

  // As on an iPhone, the link opens where the app's storage is not.
  const linked = await browser.newPage({ serviceWorkers: 'block' });
  await linked.goto(/http\S+/.exec((await sandbox.smsTo(wallet))[0])[0]);
  await tap(linked, 'Pay now');
  await approveTheOneCharge(linked, sandbox, 1200);
  await linked.close();

  const page = await context.newPage();
  await page.goto('/gifts');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Received/]);
});

test('without Background Sync or an online event, the page sends it by itself', async ({
  page,
  context,
  network,
  sandbox,
  wallet,
}) => {
  await context.addInitScript(() => {
    delete ServiceWorkerRegistration.prototype.sync;
    Object.defineProperty(navigator, 'onLine', { value: false });
  });
  await openAndCache(page);
  expect(await page.evaluate(async () => 'sync' in (await navigator.serviceWorker.ready))).toBe(
    false,
  );
  network.mode = 'cut';
  await give(page, '13', wallet);
  await sees(page, 'Saved on this phone');

  network.mode = 'pass';
  await approveTheOneCharge(page, sandbox, 1300);
});

for (const [mode, name] of [
  ['drop_reply', 'dropped replies'],
  ['hang', 'a hung connection'],
  ['portal', 'a captive portal'],
]) {
  test(`${name}: the gift stays saved, and ends in one charge`, async ({
    page,
    network,
    sandbox,
    wallet,
  }) => {
    await openAndCache(page);
    network.mode = mode;
    await give(page, '21', wallet);
    await expect.poll(() => network.sends().length).toBeGreaterThanOrEqual(mode === 'hang' ? 1 : 4);
    if (mode === 'hang') network.mode = 'cut';
    await sees(page, 'Saved on this phone');
    expect(await sandbox.charges()).toHaveLength(mode === 'drop_reply' ? 1 : 0);

    network.mode = 'pass';
    await approveTheOneCharge(page, sandbox, 2100);
    expect(new Set(network.sends().map(({ body }) => JSON.parse(body).gift_id)).size).toBe(1);
  });
}

test('two tabs share one outbox, and the same gift typed in the second is asked about', async ({
  page,
  context,
  network,
  sandbox,
  wallet,
}) => {
  await openAndCache(page);
  const second = await context.newPage();
  await openAndCache(second);
  network.mode = 'cut';
  await give(page, '23', wallet);
  await sees(page, 'Saved on this phone');

  await fill(second, '23', wallet);
  await giveButton(second).dblclick({ delay: 50 });
  await second.getByRole('link', { name: 'Open that gift' }).click();
  await sees(second, 'Saved on this phone');
  network.mode = 'pass';
  await approveTheOneCharge(page, sandbox, 2300);
  await sees(second, 'Received');
  await second.getByRole('link', { name: 'Done' }).click();
  // It opens on her last gift, and not on a draft that is still to be given.
  await expect(amountField(second)).toHaveValue('23');
  expect(await second.evaluate(() => sessionStorage.getItem('offertory.draft'))).toBe('null');
});

test('cancelled after a background send whose reply was lost, it is never charged', async ({
  phone,
  demo,
  network,
  sandbox,
  wallet,
}) => {
  const context = await phone({ full: true });
  await giveOfflineAndLeave(context, '24', wallet, () => (network.mode = 'drop_reply'));
  await expect.poll(() => presenceOf(network.sends())).toContain(false);
  const {
    reference,
    status,
    link_secret: secret,
  } = JSON.parse(network.sends().find(({ reply }) => reply).reply.body);
  expect(status).toBe('awaiting_giver');

  network.mode = 'cut';
  const page = await context.newPage();
  await page.goto('/give');
  await page.getByRole('link', { name: /Saved on this phone/ }).click();
  await tap(page, 'I gave another way');
  await tap(page, 'Cancel the gift');
  await sees(page, 'Cancelled on this phone');
  network.mode = 'pass';
  await sees(page, 'Cancelled');

  const byLink = await fetch(`${demo.origin}/api/v2/give/${reference}/pay`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ secret }),
  });
  expect((await byLink.json()).status).toBe('cancelled');
  expect(await sandbox.charges()).toEqual([]);
});

test.describe('with no service worker', () => {
  test.use({ serviceWorkers: 'block' });

  test('a double tap is one gift', async ({ page, sandbox, wallet }) => {
    await openForm(page);
    await fill(page, '22', wallet);
    // Both land before the screen can change, as on a slow phone.
    await giveButton(page).evaluate((button) => {
      button.click();
      button.click();
    });
    await approveTheOneCharge(page, sandbox, 2200);
    await page.getByRole('link', { name: 'My gifts' }).click();
    await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(1);
  });

  test('if the phone cannot store a gift, it says so, and the gift is still charged once', async ({
    page,
    sandbox,
    wallet,
  }) => {
    await openForm(page);
    await page.evaluate(() => {
      IDBObjectStore.prototype.add = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await give(page, '27', wallet);
    await expect(page.getByText('Offline giving is off')).toBeVisible();
    await approveTheOneCharge(page, sandbox, 2700);
  });
});
