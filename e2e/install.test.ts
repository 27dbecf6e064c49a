import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PRECACHE_BUDGET_BYTES } from '../scripts/build/budgets.ts';
import { expect, test } from './support/fixtures.ts';
import {
  amountField,
  approveTheOneCharge,
  give,
  openAndCache,
  openForm,
  sees,
  tap,
  tapInThePast,
} from './support/steps.ts';

const cachedPaths = (page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().map((request) => new URL(request.url).pathname);
  });
const bytesOf = (seen) => seen.reduce((total, { reply }) => total + (reply?.body.length ?? 0), 0);

/** The built app as its next build would be: every script has a new name, and the entry says that it is new. */
function writeNextRelease(folder) {
  const scripts = readdirSync('dist/app/assets').filter((name) => name.endsWith('.js'));
  const names = new RegExp(scripts.join('|'), 'g');
  const rename = (text) => text.replaceAll(names, (name) => name.replace(/\.js$/, '2.js'));
  mkdirSync(path.join(folder, 'assets'), { recursive: true });
  for (const file of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
    const mark = file.startsWith('assets/index-') ? 'window.release = 2;' : '';
    const text = rename(readFileSync(path.join('dist/app', file), 'utf8'));
    const revised = text.replace(/(?=","url":"index\.html")/, '2');
    writeFileSync(path.join(folder, rename(file)), mark + revised);
  }
  return folder;
}

test.use({ serviceWorkers: 'allow' });

test('Chromium finds the app installable, and its offer becomes a button', async ({ phone }) => {
  const context = await phone({ full: true });
  const page = await context.newPage();
  await openAndCache(page);
  const cdp = await context.newCDPSession(page);
  expect(await cdp.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.evaluate(() => {
    const offer = Object.assign(new Event('beforeinstallprompt'), {
      prompt: async () => (window.prompted = true),
    });
    window.dispatchEvent(offer);
  });
  await tap(page, 'Install the app');
  expect(await page.evaluate(() => window.prompted)).toBe(true);
});

test.describe('on an iPhone', () => {
  test.use({
    userAgent: 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1',
    serviceWorkers: 'block',
  });

  test('installing is explained', async ({ page }) => {
    await page.goto('/settings');
    await tap(page, 'Install the app');
    await expect(page.getByRole('dialog')).toContainText('Add to Home Screen');
  });
});

test.describe('in German', () => {
  test.use({ locale: 'de-DE' });

  test('the app comes compressed, with hashed files kept for good', async ({
    browser,
    baseURL,
    network,
  }) => {
    const page = await browser.newPage({ baseURL, locale: 'de-DE', serviceWorkers: 'block' });
    await openForm(page);
    const visit = [...network.seen];
    await page.close();

    const headersOf = (pattern) =>
      visit
        .filter(({ url, reply }) => reply && pattern.test(url))
        .map(({ reply }) => reply.headers);
    const forGood = {
      'content-encoding': 'br',
      'cache-control': 'public, max-age=31536000, immutable',
    };
    for (const headers of headersOf(/^\/assets\//)) expect(headers).toMatchObject(forGood);
    expect(headersOf(/^\/assets\/(?:index|locale)-/)).toHaveLength(2);
    expect((await fetch(`${baseURL}/assets/gone.js`)).status).toBe(404);
  });

  test('the page says something useful before its script has arrived', async ({ page }) => {
    await page.route('**/assets/*.js', () => undefined);
    await page.goto('/give', { waitUntil: 'commit' });
    await sees(page, 'Für Ihre Gemeinde spenden');
    await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(250, 247, 242)');
  });

  test('the precache holds that language alone, and opens every screen offline', async ({
    page,
    context,
    network,
  }) => {
    await page.goto('/give?church=GRACE');
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
    expect((await cachedPaths(page)).filter((file) => file.includes('locale-'))).toEqual([
      expect.stringContaining('locale-de-'),
      expect.stringContaining('locale-de-'),
    ]);
    expect(bytesOf(network.seen)).toBeLessThanOrEqual(PRECACHE_BUDGET_BYTES);

    await context.setOffline(true);
    for (const [address, heading] of [
      ['/', 'Für Ihre Gemeinde spenden'],
      ['/gifts', 'Noch keine Spenden'],
      ['/give/find', 'Keine Verbindung'],
      ['/nowhere', 'Seite nicht gefunden'],
      ['/settings', 'Einstellungen'],
    ]) {
      await page.goto(address);
      await sees(page, heading);
    }
    await page.getByRole('radio', { name: 'Français' }).click();
    await expect(page.getByText('Für diese Sprache wird einmal Netz benötigt')).toBeVisible();

    await context.setOffline(false);
    await page.getByRole('radio', { name: 'Français' }).click();
    await sees(page, 'Réglages');
  });
});

test('a new version waits for a tap, and a queued gift survives it', async ({
  page,
  context,
  network,
  sandbox,
  wallet,
}, testInfo) => {
  const release = writeNextRelease(testInfo.outputPath('release'));

  await tapInThePast(page);
  await openAndCache(page);
  await page.reload();
  await context.route('**/api/v2/give/**', (route) => route.abort());
  await give(page, '31', wallet);
  await sees(page, 'Saved on this phone');

  network.release = release;
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state))
    .toBe('installed');
  await expect(page.getByText('A new version is ready')).toHaveCount(0);
  await page.getByRole('link', { name: 'Give', exact: true }).click();
  await amountField(page).fill('7');
  expect(await page.evaluate(() => window.release)).toBeUndefined();

  await Promise.all([page.waitForEvent('load'), tap(page, 'Update')]);
  await expect(amountField(page)).toHaveValue('7');
  expect(await page.evaluate(() => window.release)).toBe(2);
  await page.getByRole('link', { name: /Saved on this phone.*31\.00/ }).click();
  expect(network.sends()).toEqual([]);
  await context.unrouteAll();
  await tap(page, 'Try to send now');
  await approveTheOneCharge(page, sandbox, 3100);
});

test('a screen whose code cannot be fetched says so', async ({ browser, baseURL, network }) => {
  const page = await browser.newPage({ baseURL, serviceWorkers: 'block' });
  await openForm(page);
  network.mode = 'cut';
  await page.getByRole('link', { name: 'Settings' }).click();
  await sees(page, 'This did not load');
  network.mode = 'pass';
  await tap(page, 'Reload');
  await sees(page, 'Settings');
  await page.close();
});
