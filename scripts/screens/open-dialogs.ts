import { readFileSync } from 'node:fs';
import type { Page, Route } from '@playwright/test';
import type { Language } from '#common/platform/languages.ts';
import { goWithinApp, settled } from './demo-browser.ts';

const BUTTONS =
  'main button:visible:enabled:not([type=submit], [aria-pressed], [role=switch], th *)';

function signOutIn(language: Language): string {
  const texts = readFileSync(`locales/${language}/identity/auth.more.json`, 'utf8');
  return (JSON.parse(texts) as { sign_out: string }).sign_out;
}

/** A button with no words is known by its icon, so that one row of a table stands for all. */
function kindsOfButton(page: Page): Promise<string[]> {
  return page
    .locator(BUTTONS)
    .evaluateAll((buttons) => buttons.map((each) => each.textContent.trim() || each.innerHTML));
}

/**
 * Presses each kind of button on the screen, and calls `read` with each dialog that opens.
 * Meanwhile no change reaches the server.
 */
export async function openDialogs(
  page: Page,
  language: Language,
  read: (number: number) => Promise<unknown>,
): Promise<void> {
  const address = page.url();
  const dialog = page.locator('dialog[open]');
  let heldBack = 0;
  function readsOnly(route: Route): Promise<void> {
    if (route.request().method() === 'GET') return route.continue();
    heldBack += 1;
    return route.abort();
  }

  const kinds = new Set(await kindsOfButton(page));
  kinds.delete(signOutIn(language));
  await page.route('**/api/v2/**', readsOnly);
  for (const [number, kind] of [...kinds].entries()) {
    const at = (await kindsOfButton(page)).indexOf(kind);
    if (at < 0) continue;
    const before = heldBack;
    await page.locator(BUTTONS).nth(at).dispatchEvent('click');
    await settled(page);
    // A slide takes the whole screen, and such a window cannot be resized.
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    // A change that was held back opens only the dialog that says so.
    if (heldBack === before && (await dialog.count()) > 0) await read(number + 1);
    await dialog.evaluateAll((all: HTMLDialogElement[]) => all.forEach((each) => each.close()));
    if (page.url() !== address) await goWithinApp(page, address).then(() => settled(page));
  }
  await page.unroute('**/api/v2/**', readsOnly);
}
