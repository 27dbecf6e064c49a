import { expect } from '@playwright/test';
import axe from 'axe-core';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** What axe finds wrong with a page, and whether it is wider than its window. */
export async function findFaults(page) {
  // It is large, and stays in the page from one screen to the next.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async (runOnly) => {
    const { violations } = await window.axe.run({ runOnly, resultTypes: ['violations'] });
    const faults = violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
    return document.documentElement.scrollWidth > innerWidth ? [...faults, 'too wide'] : faults;
  }, WCAG);
}

export async function expectAccessible(page) {
  expect(await findFaults(page)).toEqual([]);
}
