import { at, expect, signIn, test } from './support/accounts.ts';
import { tap } from './support/steps.ts';

async function openSlide(page) {
  await page.clock.install();
  await signIn(page, 'grace@example.org', { to: '/church/share' });
  await expect(page.getByRole('button', { name: 'Full screen' })).toBeVisible();
  return page.getByRole('dialog').getByRole('img', { name: /Grace Assembly/ });
}

test('a slide on the projector stays, with no warning over it, while the idle session behind it ends', async ({
  page,
}) => {
  const slide = await openSlide(page);
  await tap(page, 'Full screen');
  await expect(slide).toBeVisible();

  await page.clock.fastForward('05:20');
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
  await page.clock.fastForward('01:00');
  await at(page, '/auth/login');
  await expect(slide).toBeVisible();

  await slide.click();
  await expect(slide).toHaveCount(0);
  await expect(page.getByText('signed out after a time without activity')).toBeVisible();
});

test('a slide that was left in its page stays too', async ({ page }) => {
  const slide = await openSlide(page);

  await page.clock.fastForward('06:05');

  await at(page, '/auth/login');
  await expect(slide).toBeVisible();
});
