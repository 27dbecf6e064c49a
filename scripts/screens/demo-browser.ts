import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium, type Browser, type BrowserContext, type Page } from '@playwright/test';
import { startDemo } from '../../bench/support/start-demo.ts';
import { findChromium, findHeadlessShell } from '../setup/programs.ts';

export const PHONE = { width: 360, height: 740 };
export const DESK = { width: 1440, height: 900 };

/** Runs `work` on a fresh demo, or on the one that already runs on this machine's `DEMO_PORT`. */
export async function withDemo(work: (origin: string) => Promise<void>): Promise<void> {
  if (process.env.DEMO_PORT) return work(`http://localhost:${Number(process.env.DEMO_PORT)}`);
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-demo-'));
  try {
    const demo = await startDemo(folder);
    await work(demo.origin).finally(() => demo.stop());
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function withBrowser(work: (browser: Browser) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: findHeadlessShell() ?? findChromium() });
  await work(browser).finally(() => browser.close());
}

export async function newPage(context: BrowserContext): Promise<Page> {
  const page = await context.newPage();
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (named) => named');
  return page;
}

/** Signs in as one of the demo's users, in any language, and stays signed in. */
export async function signIn(page: Page, login: string): Promise<void> {
  await page.goto('/auth/login');
  await page.locator('input[autocomplete=username]').fill(`${login}@example.org`);
  await page.locator('input[type=password]').fill('Offertory#2026');
  await page.getByRole('checkbox').check();
  await page.locator('input[type=password]').press('Enter');
  await page.waitForURL(({ pathname }) => pathname !== '/auth/login');
}

/** Waits until a screen has its heading and nothing on it has been loading for a moment. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const started = performance.now();
    for (let calm = 0; calm < 4 && performance.now() - started < 20_000; calm += 1) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const loading = document.querySelector(
        '.first-paint, output.animate-pulse, [data-testid=progress]',
      );
      if (loading || !document.querySelector('h1')) calm = 0;
    }
  });
}

/** Goes as a link does, with no reload. */
export async function goWithinApp(page: Page, address: string): Promise<void> {
  // A key press is activity, without which staff are signed out.
  await page.keyboard.press('Shift');
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, address);
}
