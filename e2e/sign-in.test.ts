import { TOTP } from 'otpauth';
import {
  at,
  enterCode,
  expect,
  field,
  follow,
  NEW_PASSWORD,
  PASSWORD,
  signIn,
  signOut,
  test,
  typeSignIn,
} from './support/accounts.ts';
import { approveTheOneCharge, give, openForm, sees, tap } from './support/steps.ts';

async function register(page, { phone = '', email = '', churchName = '' }) {
  await page.goto('/auth/register');
  await field(page, 'Your name').fill('Ama <b>Ɔsɛe</b>');
  if (churchName) {
    await page.getByRole('radio', { name: 'A church' }).check();
    await field(page, 'The church’s name').fill(churchName);
  } else {
    await page.getByRole('searchbox').fill('grace');
    await page.getByRole('button', { name: /Grace Assembly/ }).click();
  }
  await field(page, 'Phone number').fill(phone);
  await field(page, 'Email address').fill(email);
  await field(page, 'Password').fill(PASSWORD);
  await page.getByLabel('I agree').check();
  await tap(page, 'Create an account');
}

async function turnOnMfa(page, method, codeFor) {
  await page.goto('/security/mfa');
  await page.getByRole('radio', { name: method }).check();
  await field(page, 'Password').fill(PASSWORD);
  await tap(page, 'Set it up');
  await enterCode(page, await codeFor());
  const codes = page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem');
  await expect(codes).toHaveCount(10);
  const kept = await codes.allTextContents();
  await tap(page, 'I have kept them');
  return kept;
}

async function askForReset(page, username) {
  await page.goto('/auth/forgot-password');
  await field(page, 'Phone number or email').fill(username);
  await tap(page, 'Send a code');
}

async function setNewPassword(page) {
  await field(page, 'New password').fill(NEW_PASSWORD);
  await tap(page, 'Save the password');
}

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
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Tithe.*17\.00/]);
  await follow(page, 'Account');
  await expect(page.getByText('Ama <b>Ɔsɛe</b>')).toBeVisible();
});

test('a link confirms an email once, and signing in returns to the page that was wanted', async ({
  page,
  read,
  person,
}) => {
  await page.goto('/auth/register/confirm-email');
  await at(page, '/auth/login');
  await register(page, { email: person.email });
  await at(page, '/auth/register/confirm-email');
  const { link } = await read(person.email);
  await page.goto(link);
  await expect(page.getByText('You can now sign in')).toBeVisible();
  await page.goto(link);
  await sees(page, 'This link no longer works');

  await page.goto('/security/devices');
  await typeSignIn(page, person.email, 'Wrong#Pass1');
  await expect(page.getByRole('alert')).toContainText('password is wrong');
  await typeSignIn(page, ` ${person.email.toUpperCase()} `);
  await sees(page, 'Signed-in devices');
  await page.goto('/auth/login');
  await at(page, '/home');
});

test('the form names each problem and follows the password rules; sign-ups can be closed', async ({
  page,
  asAdmin,
}) => {
  await page.goto('/auth/register');
  await field(page, 'Password').fill('lower1');
  await tap(page, 'Create an account');
  await expect(page.getByRole('alert')).toHaveText([
    /Fill this in/,
    /your assembly/,
    /phone number or an email/,
    /rules below/,
    /your agreement/,
  ]);
  const met = page.getByRole('listitem').filter({ hasText: '(met)' });
  await expect(met).toHaveText([/lowercase/, /digit/]);
  await field(page, 'Password').pressSequentially('A#');
  await expect(met).toHaveText([
    /at least 8 characters/,
    /uppercase/,
    /lowercase/,
    /special/,
    /digit/,
  ]);

  await asAdmin('PUT', 'settings/general_settings', { allow_sign_ups: false });
  await page.reload();
  await at(page, '/auth/register/closed');
});

test('a new church meets its gates in order, and other churches theirs', async ({
  page,
  read,
  person,
}) => {
  await register(page, { ...person, churchName: 'Lakeside Chapel' });
  await enterCode(page, (await read(person.email)).code);
  await follow(page, 'Continue');
  await tap(page, 'Send a code');
  await enterCode(page, (await read(person.phone)).code);
  await follow(page, 'Continue');
  await at(page, '/auth/church-onboarding');
  await expect(page.getByText('Lakeside Chapel')).toBeVisible();

  for (const [role, path] of [
    ['Waiting church', '/auth/church-verification/pending'],
    ['Declined church', '/auth/church-verification/declined'],
  ]) {
    await tap(page, 'Sign out');
    await tap(page, role);
    await at(page, path);
  }
  await expect(page.getByText('The name on the bank account')).toBeVisible();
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
  await enterCode(page, (await read(member.phone)).code);
  await setNewPassword(page);
  await at(page, '/auth/login');
  await typeSignIn(page, member.phone.replace(/^(...)(...)/, '$1 $2 '), NEW_PASSWORD);
  await at(page, '/home');
});

test('an authenticator app is set up, signs in, and is turned off with a recovery code', async ({
  page,
  member,
}) => {
  await signIn(page, member.email);
  let totp;
  const recovery = await turnOnMfa(page, 'Authenticator app', async () => {
    await expect(page.getByRole('img', { name: 'QR code of the key' })).toBeVisible();
    totp = new TOTP({ secret: (await page.locator('code').textContent()).replaceAll(' ', '') });
    return totp.generate();
  });
  await signOut(page);

  await typeSignIn(page, member.email);
  await at(page, '/security/authentication-app');
  // The next half-minute's, since no code works twice.
  await enterCode(page, totp.generate({ timestamp: Date.now() + 30_000 }));
  await follow(page, /Two-step sign-in/);
  await tap(page, 'Turn it off');
  await tap(page, 'Use a recovery code');
  await enterCode(page, recovery[0].toLowerCase(), 'Recovery code');
  await expect(page.getByRole('button', { name: 'Set it up' })).toBeVisible();
});

for (const [method, own, other] of [
  ['SMS', 'phone', 'email'],
  ['Email', 'email', 'phone'],
]) {
  test(`with MFA by ${method}, a reset never uses that for both steps`, async ({
    page,
    member,
    read,
  }) => {
    const next = async (contact) => (await read(member[contact])).code;
    await signIn(page, member.email);
    await turnOnMfa(page, method, () => next(own));
    await signOut(page);

    await askForReset(page, member[own]);
    await enterCode(page, await next(own));
    await expect(field(page, 'Recovery code')).toBeVisible();

    await askForReset(page, member[other]);
    await enterCode(page, await next(other));
    await at(page, '/auth/forgot-password-mfa');
    await enterCode(page, await next(own));
    await setNewPassword(page);
    await at(page, '/auth/login');
    await typeSignIn(page, member.email, NEW_PASSWORD);
    await at(page, '/security/mfa-authentication');
    await enterCode(page, await next(own));
    await expect(page.getByText('Esi Test')).toBeVisible();
  });
}

test('an expired password stops an open app until it is changed', async ({
  page,
  member,
  asAdmin,
}) => {
  await signIn(page, member.email);
  await follow(page, 'Updates');
  await asAdmin('POST', `users/${member.id}/password/expire`);
  await at(page, '/security/password/expiry');
  await field(page, 'Current password').fill('Wrong#Pass1');
  await setNewPassword(page);
  await expect(page.getByRole('alert')).toHaveText('That is not your password.');
  await expect(field(page, 'New password')).toHaveValue(NEW_PASSWORD);
  await field(page, 'Current password').fill(PASSWORD);
  await tap(page, 'Save the password');
  await at(page, '/notifications');

  await asAdmin('POST', `users/${member.id}/deactivate`);
  await at(page, '/auth/login');
});

test('an invited admin chooses a password, and is held until they have MFA if that is required', async ({
  page,
  browser,
  baseURL,
  person,
  read,
  api,
}) => {
  await signIn(page, 'admin@example.org');
  await field(page, 'Name').fill('New Agent');
  await field(page, 'Email address').fill(person.email);
  await page.getByRole('radio', { name: 'Everything' }).check();
  await tap(page, 'Send the invitation');

  const invited = await browser.newPage({ baseURL });
  await invited.goto((await read(person.email)).link);
  await field(invited, 'New password').fill(PASSWORD);
  await tap(invited, 'Save the password');
  await typeSignIn(invited, person.email);
  const requirement = invited.getByRole('switch', { name: /Two steps for admins/ });
  await requirement.click();
  await at(page, '/security/mfa');
  await turnOnMfa(invited, 'Email', async () => (await read(person.email)).code);
  await at(invited, '/admin');
  await requirement.click();
  await expect(requirement).not.toBeChecked();
  expect((await api('GET', 'auth/registration/settings')).security_settings.require_admin_mfa).toBe(
    false,
  );
  await invited.close();
});
