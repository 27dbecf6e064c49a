import {
  at,
  expect,
  follow,
  PASSWORD,
  signIn,
  signOut,
  test,
  typeSignIn,
} from './support/accounts.ts';
import { tap } from './support/steps.ts';

const speaks = (page, language) => expect(page.locator('html')).toHaveAttribute('lang', language);

test("a language chosen with no answer reaches the account, and is not the next user's", async ({
  page,
  network,
  member,
  api,
}) => {
  const login = { username: member.email, password: PASSWORD };
  const { access_token } = await api('POST', 'auth/login', login);
  await signIn(page, member.email);
  await page.goto('/settings');
  Object.assign(network, { mode: 'cut', only: '/api/' });
  await page.getByRole('radio', { name: 'Deutsch' }).click();
  await speaks(page, 'de');
  await follow(page, 'Konto');
  await tap(page, 'Abmelden');
  await at(page, '/auth/login');
  await speaks(page, 'en');

  network.reset();
  await expect
    .poll(async () => (await api('POST', 'auth/check', {}, access_token)).user.language)
    .toBe('de');
  await page.reload();
  await typeSignIn(page, 'member2@example.org');
  await at(page, '/home');
  await speaks(page, 'en');
  await signOut(page);
  await typeSignIn(page, member.email);
  await speaks(page, 'de');
});
