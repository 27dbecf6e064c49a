import { expect } from '@playwright/test';
import { stored } from './member-steps.ts';

export { giveByApi } from '#server/testing/demo-client.ts';

export const DESK = { width: 1440, height: 900 };

export const rowsOf = (page, name) =>
  page.getByRole('table', { name, exact: true }).locator('tbody tr');
export const stat = (page, label) =>
  page
    .getByRole('listitem')
    .filter({ has: page.getByText(label, { exact: true }) })
    .locator('strong');
export const minorOf = async (figure) =>
  Number((await figure.textContent()).replace(/[^\d-]/g, ''));
export const inDialog = (page, name) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

/** Waits until the device holds every script that the page has run, and a cached answer with this text. */
export async function keptForOffline(page, text) {
  const notYetKept = () =>
    page.evaluate(async () => {
      const scripts = performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .filter((name) => /assets\/.*\.js$/.test(name));
      const kept = await Promise.all(scripts.map((url) => caches.match(url, { ignoreVary: true })));
      return scripts.filter((_url, index) => !kept[index]);
    });
  await expect.poll(notYetKept).toEqual([]);
  await expect.poll(() => stored(page, 'queries')).toContain(text);
}
