import { expect } from '@playwright/test';

export const amountField = (page) => page.getByRole('textbox', { name: 'Amount', exact: true });
export const giveButton = (page) => page.getByRole('button', { name: /^Give( GH|\s*$)/ });
export const tap = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const sees = (page, name) =>
  expect(page.getByRole('heading', { name, exact: true })).toBeVisible();

/** A list that gains whatever the page throws, and whatever the content security policy refuses. */
export function collectErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (line) => /Content.Security/i.test(line.text()) && errors.push(line.text()));
  return errors;
}

/** Only the server's rendering of the form has a nonce. */
export const appHasForm = (page) =>
  page.waitForFunction(
    () => document.querySelector('[inputmode=decimal]') && !document.querySelector('[name=nonce]'),
  );

/** Opens the form, and waits until the app has taken it over from the first reply. */
export async function openForm(page, address = '/give?church=GRACE') {
  await page.goto(address);
  await appHasForm(page);
}

/** Opens the form, and waits until the service worker could open it with no network. A release before the rendered form keeps none. */
export async function openAndCache(page, { keepsForm = true } = {}) {
  // A worker that takes over during a navigation misses the new page, so let an earlier one finish.
  if (page.url().startsWith('http')) {
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).active.state))
      .toBe('activated');
  }
  await openForm(page);
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
    .toBe('activated');
  if (!keepsForm) return;
  await expect
    .poll(() => page.evaluate(async () => (await caches.match('/give?church=')) !== undefined))
    .toBe(true);
}

export async function fill(page, amount, wallet) {
  await amountField(page).fill(amount);
  await page.getByLabel('Mobile money number').fill(wallet);
}

export async function give(page, amount, wallet) {
  await fill(page, amount, wallet);
  await giveButton(page).click();
}

/** Approves the prompt, and checks with the sandbox that it was the only one. */
export async function approveTheOneCharge(page, sandbox, amount) {
  await sees(page, 'Approve on your phone');
  await sandbox.answer('approve');
  await sees(page, 'Received');
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount }]);
}

/** Makes this page's taps ten minutes old by the time that anything else looks at them. */
export function tapInThePast(page) {
  return page.clock.setSystemTime(Date.now() - 10 * 60_000);
}
