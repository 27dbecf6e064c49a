import { expect } from '@playwright/test';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { callerAt } from '#server/testing/api-caller.ts';
import { messageReader, newEmail, registerMember } from '#server/testing/demo-client.ts';
import { withVersion } from '#server/testing/read-version.ts';
import { test as base } from './fixtures.ts';
import { tap } from './steps.ts';

export const PASSWORD = DEMO_PASSWORD;
export const NEW_PASSWORD = 'Another#Pass9';

export const field = (page, name) => page.getByLabel(name, { exact: true });
export const follow = (page, name) => page.getByRole('link', { name }).first().click();
export const at = (page, path) => expect(page).toHaveURL((url) => url.pathname === path);

export async function typeSignIn(page, username, password = PASSWORD, { stay = false } = {}) {
  await field(page, 'Phone number or email').fill(username);
  await field(page, 'Password').fill(password);
  if (stay) await page.getByLabel('Keep me signed in').check();
  await tap(page, 'Sign in');
}

/** `to` is a page that needs a sign-in. Starting from it saves loading the app a second time. */
export async function signIn(page, username, { to = '/auth/login', stay = false } = {}) {
  await page.goto(to);
  await typeSignIn(page, username, PASSWORD, { stay });
  await expect(page).not.toHaveURL(/login/);
}

export async function signOut(page) {
  await follow(page, 'Account');
  await tap(page, 'Sign out');
  await at(page, '/auth/login');
}

export async function enterCode(page, code, label = 'Code') {
  await field(page, label).fill(code);
  await tap(page, 'Continue');
}

export const test = base.extend({
  /** Calls the API past the phone's network. */
  api: ({ demo }, use) => use(callerAt(demo.origin)),

  asAdmin: async ({ api }, use) => {
    const { access_token } = await api('POST', 'admin/auth/login', {
      username: 'admin@example.org',
      password: PASSWORD,
    });
    const read = (path) => api('GET', path, undefined, access_token);
    const call = async (method, path, body = {}) =>
      api(
        method,
        `admin/${path}`,
        await withVersion(read, method, `admin/${path}`, body),
        access_token,
      );
    await use(call);
    await call('PUT', 'settings/general_settings', {
      enable_maintenance_mode: false,
      allow_sign_ups: true,
    });
  },

  /** Waits for the next message to an address or number that has a code or a link, and gives them. */
  read: ({ sandbox }, use) => use(messageReader(sandbox)),

  /** An address and a number that nobody has. */
  person: ({ wallet }, use) => use({ email: newEmail(), phone: wallet }),

  /** A new member of GRACE, with both their address and their number confirmed. */
  member: async ({ api, read, person }, use) => use(await registerMember(api, read, person)),
});

export { expect };

export async function register(page, { phone = '', email = '', churchName = '' }) {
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
