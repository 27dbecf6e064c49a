import { at, expect, PASSWORD, signIn, test, typeSignIn } from './support/accounts.ts';
import { acceptInvitation, turnOnMfa } from './support/security-steps.ts';
import { tap } from './support/steps.ts';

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
