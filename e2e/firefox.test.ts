import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { launch } from 'puppeteer-core';
import { findFirefox } from '../scripts/setup/programs.ts';
import { expect, test as base } from './support/fixtures.ts';

// Playwright cannot drive a stock Firefox, so Puppeteer does.
const executablePath = findFirefox();

const test = base.extend({
  /** Opens a page in a Firefox whose storage outlives it. Calling it again quits and restarts. */
  restartFirefox: async ({}, use) => {
    const userDataDir = mkdtempSync(path.join(tmpdir(), 'offertory-firefox-'));
    let browser;
    await use(async (whileClosed = () => undefined) => {
      await browser?.close();
      whileClosed();
      browser = await launch({
        browser: 'firefox',
        executablePath,
        userDataDir,
        timeout: 120_000,
        defaultViewport: { width: 360, height: 740 },
        extraPrefsFirefox: {
          'intl.accept_languages': 'en-GB',
          'ui.prefersReducedMotion': 1,
          // Spare processes and the new tab's page cost more than the journey itself.
          'dom.ipc.processPrelaunch.enabled': false,
          'browser.newtab.preload': false,
        },
      });
      const [page] = await browser.pages();
      page.setDefaultTimeout(60_000);
      return page;
    });
    await browser?.close();
    rmSync(userDataDir, { recursive: true, maxRetries: 5 });
  },
});

const sees = (page, heading) => page.waitForSelector(`xpath/(//h1 | //h2)[.="${heading}"]`);
const tap = (page, tag, text) =>
  page.locator(`::-p-xpath(//${tag}[contains(., "${text}")])`).click();

test.skip(!executablePath && !process.env.CI, 'Firefox is not installed');

test('in Firefox, a gift made offline survives a restart and is charged once', async ({
  restartFirefox,
  network,
  sandbox,
  wallet,
}) => {
  expect(executablePath, 'CI must have Firefox').toBeDefined();
  let page = await restartFirefox();
  await page.goto(`${network.origin}/give?church=GRACE`);
  await page.waitForSelector('input[inputmode=decimal]');
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await page.waitForFunction(async () => (await caches.match('/give?church=')) !== undefined);
  expect(await page.evaluate(() => 'SyncManager' in window)).toBe(false);

  network.mode = 'cut';
  await page.reload();
  // The tap is ten minutes old by the time that the app opens again.
  await page.evaluate(() => {
    const now = Date.now.bind(Date);
    Date.now = () => now() - 10 * 60_000;
  });
  await page.locator('input[inputmode=decimal]').fill('50');
  await page.locator('input[type=tel]').fill(wallet);
  await page.locator('button[type=submit]').click();
  await sees(page, 'Saved on this phone');

  page = await restartFirefox(() => {
    expect(network.sends().filter(({ reply }) => reply)).toEqual([]);
    network.mode = 'pass';
  });
  await page.goto(`${network.origin}/give`);
  await tap(page, 'a', 'Waiting for you');
  expect(await sandbox.charges()).toEqual([]);

  await tap(page, 'button', 'Pay now');
  await sees(page, 'Approve on your phone');
  await sandbox.answer('approve');
  await sees(page, 'Received');
  expect(await page.$eval('main', (main) => main.textContent)).toMatch(/GH₵\s?50\.00/);
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount: 5000 }]);
  await expect.poll(() => sandbox.smsTo(wallet)).toContainEqual(expect.stringMatching(/received/i));
});
