import {
  at,
  enterCode,
  expect,
  field,
  follow,
  PASSWORD,
  register,
  signIn,
  test,
} from './support/accounts.ts';
import { askForReset } from './support/security-steps.ts';
import { tap } from './support/steps.ts';

const says = (page, text) => expect(page.getByText(text).first()).toBeVisible();

test('a registration keeps what was typed, is found again in a new tab, and can stay signed in', async ({
  page,
  context,
  person,
  read,
}) => {
  await register(page, { email: `typo.${person.email}` });
  await follow(page, 'I mistyped it');
  await expect(field(page, 'Your name')).toHaveValue('Ama <b>Ɔsɛe</b>');
  await field(page, 'Email address').fill(person.email);
  await field(page, 'Password').fill(PASSWORD);
  await page.getByLabel('Keep me signed in').check();
  await tap(page, 'Create an account');
  await at(page, '/auth/register/confirm-email');
  await page.close();

  const reopened = await context.newPage();
  await reopened.goto('/auth/login');
  await follow(reopened, 'Enter the code');
  const confirming = reopened.waitForResponse(/auth\/confirm-email/);
  await enterCode(reopened, (await read(person.email)).code);
  expect((await (await confirming).json()).session.keep_signed_in).toBe(true);
});

test("Forgot password warns before a reset by SMS, outlasts a reload, and does not open on the last person's code", async ({
  page,
  member,
}) => {
  await page.goto('/auth/forgot-password');
  await field(page, 'Phone number or email').fill(member.phone);
  await says(page, 'removes your saved cards');
  await askForReset(page, member.phone);
  await expect(field(page, 'Code')).toBeVisible();
  await page.reload();
  await expect(field(page, 'Code')).toBeVisible();
  await page.goto('/auth/login');
  await follow(page, 'Forgot your password?');
  await expect(field(page, 'Phone number or email')).toHaveValue('');
});

test('recovery codes outlast a lost reply and a reload, and MFA is off until they are kept', async ({
  page,
  network,
  api,
  member,
  read,
}) => {
  const asksSecondStep = async () =>
    'mfa_access_token' in
    (await api('POST', 'auth/login', { username: member.email, password: PASSWORD }));
  await signIn(page, member.email, { to: '/security/mfa' });
  await page.getByRole('radio', { name: 'Email' }).check();
  await field(page, 'Password').fill(PASSWORD);
  await tap(page, 'Set it up');
  Object.assign(network, { mode: 'drop_reply', only: 'mfa/activate' });
  await enterCode(page, (await read(member.email)).code);
  await expect(page.getByRole('alert')).toBeVisible();
  network.mode = 'pass';
  await tap(page, 'Continue');
  await says(page, 'Download them');
  await page.reload();
  await says(page, 'Download them');
  expect(await asksSecondStep()).toBe(false);
  await tap(page, 'I have kept them');
  await says(page, 'Unused: 10');
  expect(await asksSecondStep()).toBe(true);
});
