import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { withVersion } from '#server/testing/read-version.ts';
import { openScreen, PHONE } from './open-screen.tsx';
import { at, fill, follow, tap } from './steps.ts';

/** Opens a link from a message, on a phone. */
export function openLink(link) {
  const { pathname, search, hash } = new URL(link, location.origin);
  openScreen(pathname + search + hash, PHONE);
}

export async function typeSignIn(username, password = DEMO_PASSWORD) {
  await fill('Phone number or email', username);
  await fill('Password', password);
  await tap('Sign in');
}

export async function signOut() {
  await follow(/Account/u);
  await tap('Sign out');
  await at('/auth/login');
}

export async function enterCode(code, label = 'Code') {
  await fill(label, code);
  await tap('Continue');
}

export const GREETING = /^Good (?:morning|afternoon|evening), /u;
/** The demo's idle timeout, and the countdown after it. */
export const SIGNED_OUT_MINUTES = 6.1;

/** Changes a setting as an admin, past the app. */
export async function changeSetting(admin, name, values) {
  const path = `admin/settings/${name}`;
  await admin('PUT', path, await withVersion((from) => admin('GET', from), 'PUT', path, values));
}
