import { expect } from '@playwright/test';
import { rowsOf } from './church-steps.ts';

export async function openSection(page, name) {
  await page.getByRole('navigation', { name: 'Menu' }).getByRole('link', { name }).first().click();
}

/** Opens the audit trail, and finds a recent row that says all of `texts`. */
export async function expectAudited(page, ...texts) {
  await openSection(page, 'Audit trail');
  let rows = rowsOf(page, 'Audit trail');
  for (const hasText of texts) rows = rows.filter({ hasText });
  await expect(rows.first()).toBeVisible();
}
