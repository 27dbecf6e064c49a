import { enterCode, expect, field, NEW_PASSWORD, PASSWORD } from './accounts.ts';
import { tap } from './steps.ts';

export async function turnOnMfa(page, method, codeFor, password = PASSWORD) {
  await page.goto('/security/mfa');
  await page.getByRole('radio', { name: method }).check();
  await field(page, 'Password').fill(password);
  await tap(page, 'Set it up');
  await enterCode(page, await codeFor());
  const codes = page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem');
  await expect(codes).toHaveCount(10);
  const kept = await codes.allTextContents();
  await tap(page, 'I have kept them');
  await expect(codes).toHaveCount(0);
  return kept;
}

export async function askForReset(page, username) {
  await page.goto('/auth/forgot-password');
  await field(page, 'Phone number or email').fill(username);
  await tap(page, 'Send a code');
}

export async function setNewPassword(page) {
  await field(page, 'New password').fill(NEW_PASSWORD);
  await tap(page, 'Save the password');
}

/** Accepts as someone with no account, and ends on the sign-in page. */
export async function acceptInvitation(page, link, password = NEW_PASSWORD) {
  await page.goto(link);
  await field(page, 'New password').fill(password);
  await tap(page, 'Accept the invitation');
  await tap(page, 'Sign in');
}
