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
import {
  acceptInvitation,
  askForReset,
  setNewPassword,
  turnOnMfa,
} from './support/security-steps.ts';
import { tap } from './support/steps.ts';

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

test('an invited admin chooses a password, and is held until they have MFA if that is required', async ({
  page,
  browser,
  baseURL,
  person,
  read,
  api,
  asAdmin,
}) => {
  await signIn(page, 'admin@example.org');
  await asAdmin('POST', 'admins', {
    name: 'New Agent',
    email: person.email,
    roles: ['full_admin'],
  });

  const invited = await browser.newPage({ baseURL });
  await acceptInvitation(invited, (await read(person.email)).link, PASSWORD);
  await typeSignIn(invited, person.email);
  await at(invited, '/admin');
  await invited.goto('/admin/settings/security');
  const signingIn = invited.getByRole('region', { name: 'Signing in' });
  const requireMfa = async (required) => {
    await signingIn.getByRole('switch', { name: /Two steps for admins/ }).setChecked(required);
    await tap(signingIn, 'Save');
    await tap(invited, 'Yes, save it');
  };
  await requireMfa(true);
  await at(page, '/security/mfa');
  await at(invited, '/security/mfa');
  await turnOnMfa(invited, 'Email', async () => (await read(person.email)).code);
  await at(invited, '/admin/settings/security');
  await requireMfa(false);
  await expect
    .poll(
      async () =>
        (await api('GET', 'auth/registration/settings')).security_settings.require_admin_mfa,
    )
    .toBe(false);
  await at(page, '/admin');
  await invited.close();
});
