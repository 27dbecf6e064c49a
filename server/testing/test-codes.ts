import { ok } from './test-accounts.ts';
import { test as base } from './test-roll.ts';

export const OWN_PHONE = 'the-phone-that-she-has-always-used';
export const NEW_PHONE = 'a-phone-that-the-server-never-saw';

function codesOf(users) {
  const request = (phone) => users.guest.post('auth/code/request', { phone });
  /** Asks for a code, reads it and gives the answer to it. */
  async function enter(phone, more = {}) {
    const { token } = await ok(request(phone));
    const { code } = await users.latest(phone);
    return users.bearing(token).post('auth/code/confirm', { code, ...more });
  }
  return {
    request,
    enter,
    signIn: async (phone, more?) => users.sessionOf(await ok(enter(phone, more))),
  };
}

/** Adds `codes`: signing in with a number and a code. */
export const test = base.extend({ codes: ({ users }, use) => use(codesOf(users)) });
