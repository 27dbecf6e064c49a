import {
  at,
  enterCode,
  expect,
  field,
  follow,
  NEW_PASSWORD,
  PASSWORD,
  register,
  signIn,
  test,
  typeSignIn,
} from './support/accounts.ts';
import { DESK } from './support/church-steps.ts';
import { askForReset, setNewPassword } from './support/security-steps.ts';
import { approveTheOneCharge, give, openForm, sees, tap } from './support/steps.ts';

test('a guest registers by phone, has the code sent again, and claims the gift they made', async ({
  page,
  sandbox,
  read,
  person,
}) => {
  await openForm(page);
  await give(page, '17', person.phone);
  await approveTheOneCharge(page, sandbox, 1700);

  await register(page, { phone: person.phone });
  await at(page, '/auth/verify-phone');
  const first = await read(person.phone);
  await tap(page, 'Send it again');
  await expect(page.getByText('A new code is on its way')).toBeVisible();
  await enterCode(page, first.code);
  await expect(page.getByRole('alert')).toContainText('That code is wrong');
  await page.reload();
  await enterCode(page, (await read(person.phone)).code);
  await sees(page, 'Confirmed');
  await follow(page, 'Continue');

  await at(page, '/home');
  await tap(page, 'Add them to my account');
  await expect(page.getByRole('region', { name: 'Your gifts' }).getByRole('listitem')).toHaveText([
    /Tithe.*17\.00/,
  ]);
  await follow(page, 'Account');
  await expect(page.getByText('Ama <b>Ɔsɛe</b>')).toBeVisible();
});

test('sign-ups can be closed', async ({ page, asAdmin }) => {
  await page.goto('/auth/register');
  await expect(field(page, 'Your name')).toBeVisible();
  await asAdmin('PUT', 'settings/general_settings', { allow_sign_ups: false });
  await page.reload();
  await at(page, '/auth/register/closed');
});

test('a password is reset by a mailed link and by an SMS code, ending other sessions', async ({
  page,
  browser,
  baseURL,
  member,
  read,
}) => {
  const other = await browser.newPage({ baseURL });
  await signIn(other, member.email);
  await askForReset(page, member.email);
  const { link } = await read(member.email);
  await page.goto(link);
  await setNewPassword(page);
  await at(page, '/auth/login');
  await at(other, '/auth/login');
  await other.close();
  await page.goto(link);
  await expect(page.getByText('Password reset token has expired')).toBeVisible();

  await askForReset(page, `+233 ${member.phone.slice(1)}`);
  await expect(field(page, 'Code')).toBeVisible();
  await page.reload();
  await enterCode(page, (await read(member.phone)).code);
  await setNewPassword(page);
  await at(page, '/auth/login');
  await typeSignIn(page, member.phone.replace(/^(...)(...)/, '$1 $2 '), NEW_PASSWORD);
  await at(page, '/home');
});

test('an expired password stops an open app until it is changed, and the page that was loading is then shown', async ({
  browser,
  baseURL,
  member,
  asAdmin,
}) => {
  const page = await browser.newPage({ baseURL, viewport: DESK });
  await signIn(page, member.email);
  const held = [];
  await page.route(/event-routes/, (route) => held.push(route));
  await follow(page, /^Events$/);
  await expect.poll(() => held.length).toBe(1);
  await asAdmin('POST', `users/${member.id}/password/expire`);
  await at(page, '/security/password/expiry');
  await held[0].continue();
  await field(page, 'Current password').fill('Wrong#Pass1');
  await setNewPassword(page);
  await expect(page.getByRole('alert')).toHaveText('That is not your password.');
  await expect(field(page, 'New password')).toHaveValue(NEW_PASSWORD);
  await field(page, 'Current password').fill(PASSWORD);
  await tap(page, 'Save the password');
  await at(page, '/events');

  await asAdmin('POST', `users/${member.id}/deactivate`);
  await at(page, '/auth/login');
  await page.close();
});
