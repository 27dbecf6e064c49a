import { expect } from '@playwright/test';
import { inDialog, minorOf, rowsOf, stat } from './church-steps.ts';
import { tap } from './steps.ts';

/** As an assembly's staff, opens the return for the month before this one. */
export async function openLastMonth(page) {
  await page.goto('/church/returns');
  const months = page
    .getByRole('table', { name: 'Months' })
    .or(page.getByRole('list', { name: 'Months' }));
  await months.getByRole('link').nth(1).click();
  await expect(stat(page, 'Due to the district')).toBeVisible();
}

/** Signs it off, and gives its giving in cash and what it makes due to the district, in minor units. On a desk. */
export async function closeLastMonth(page) {
  await openLastMonth(page);
  await tap(page, 'Sign off');
  await inDialog(page, 'Sign off');
  await expect(page.getByText(/^Signed off by/)).toBeVisible();
  return {
    cashMinor: await minorOf(rowsOf(page, 'By week').last().getByRole('cell').nth(1)),
    districtMinor: await minorOf(stat(page, 'Due to the district')),
  };
}

/** As the district, on a desk: what an assembly's signed return for last month makes due to it. */
export async function amountDueFrom(page, assembly = 'Grace Assembly') {
  await page.goto('/church/returns');
  const row = rowsOf(page, 'By church').filter({ hasText: assembly });
  await expect(row).toContainText('Signed off');
  const titles = await page.getByRole('table', { name: 'By church' }).locator('th').allInnerTexts();
  return minorOf(row.getByRole('cell').nth(titles.indexOf('District')));
}
