import { expect, signIn, test } from './support/accounts.ts';
import { amountField, giveButton, openForm, sees, tap } from './support/steps.ts';

test("paying another way starts from the member's own number", async ({ page, member }) => {
  await signIn(page, member.email);
  await openForm(page);
  await amountField(page).fill('12');
  await page.getByRole('radio', { name: 'Card' }).check();
  await giveButton(page).click();
  await expect(page.getByRole('button', { name: 'Pay by card' })).toBeVisible();
  await page.goBack();
  await tap(page, 'Pay another way');
  await sees(page, 'How would you like to pay?');
  await page.getByRole('radio', { name: 'Mobile money' }).check();

  const typed = await page.getByLabel('Mobile money number').inputValue();
  expect(typed.replaceAll(' ', '')).toBe(member.phone);
});
