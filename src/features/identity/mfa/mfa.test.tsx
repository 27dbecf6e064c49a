import { screen } from '@testing-library/react';
import { TOTP } from 'otpauth';
import { expect } from 'vitest';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { callerAt } from '#server/testing/api-caller.ts';
import { readSession } from '#src/offline/current-session.ts';
import {
  changeSetting,
  enterCode,
  openLink,
  signOut,
  typeSignIn,
} from '#src/testing/account-steps.ts';
import { test } from '#src/testing/fixtures.ts';
import {
  api,
  callerOf,
  findButton,
  openScreen,
  PHONE,
  signIn,
  textOf,
} from '#src/testing/open-screen.tsx';
import {
  at,
  click,
  dialogCloses,
  fill,
  follow,
  inDialog,
  part,
  region,
  says,
  settle,
  tap,
  textsOf,
  tick,
} from '#src/testing/steps.ts';

const NEW_PASSWORD = 'Another#Pass9';

async function setUpMfa(method, codeFor) {
  await tick('radio', method);
  await fill('Password', DEMO_PASSWORD);
  await tap('Set it up');
  await enterCode(await codeFor());
  const codes = () => textsOf('listitem', part('list', 'Recovery codes'));
  await expect.poll(codes).toHaveLength(10);
  const kept = codes();
  await tap('I have kept them');
  await expect.poll(() => screen.queryByRole('list', { name: 'Recovery codes' })).toBeNull();
  return kept;
}

async function turnOnMfa(member, method, codeFor) {
  await signIn(member.email);
  openScreen('/security/mfa', PHONE);
  return setUpMfa(method, codeFor);
}

async function askForReset(username) {
  openScreen('/auth/login', PHONE);
  await follow('Forgot your password?');
  await fill('Phone number or email', username);
  await tap('Send a code');
}

test('an authenticator app is set up, signs in, and is turned off with a recovery code', async ({
  member,
}) => {
  let totp;
  const recovery = await turnOnMfa(member, /Authenticator app/u, async () => {
    await screen.findByRole('img', { name: 'QR code of the key' });
    totp = new TOTP({ secret: textOf(screen.getByRole('code')).replaceAll(' ', '') });
    return totp.generate();
  });
  await signOut();

  await typeSignIn(member.email);
  await at('/security/authentication-app');
  // The next half-minute's, since no code works twice.
  await enterCode(totp.generate({ timestamp: Date.now() + 30_000 }));
  await follow(/Two-step sign-in/u);
  await tap('Turn it off');
  await tap('Use a recovery code');
  await enterCode(recovery[0].toLowerCase(), 'Recovery code');
  await findButton('Set it up');
});

test.for([
  ['SMS', 'phone', 'email'],
  ['Email', 'email', 'phone'],
])(
  'with MFA by %s, a reset never uses that for both steps',
  async ([method, own, other], { member, read }) => {
    const next = async (contact) => (await read(member[contact])).code;
    await turnOnMfa(member, new RegExp(`^${method}`, 'u'), () => next(own));
    await signOut();

    await askForReset(member[own]);
    await enterCode(await next(own));
    await screen.findByLabelText('Recovery code');

    await askForReset(member[other]);
    await enterCode(await next(other));
    await at('/auth/forgot-password-mfa');
    await enterCode(await next(own));
    await fill('New password', NEW_PASSWORD);
    await tap('Save the password');
    await at('/auth/login');
    await typeSignIn(member.email, NEW_PASSWORD);
    await at('/security/mfa-authentication');
    await enterCode(await next(own));
    await says('Esi Test');
  },
);

test('moving the number that codes go to asks for a code from the old one', async ({
  member,
  read,
}) => {
  const phone = member.phone.replace('055', '024');
  await turnOnMfa(member, /^SMS/u, async () => (await read(member.phone)).code);
  openScreen('/auth/account', PHONE);
  await tap(/Phone number/u);
  await fill('New phone number', phone);
  await fill('Password', DEMO_PASSWORD);
  await tap('Send a code');
  await enterCode((await read(member.phone)).code);
  await says('We sent an SMS to');
  await enterCode((await read(phone)).code);
  await dialogCloses();
});

test('an invited admin chooses a password, and every admin is held until they have MFA if that is required', async ({
  person,
  read,
}) => {
  const admin = await callerOf('admin');
  await admin('POST', 'admin/admins', {
    name: 'New Agent',
    email: person.email,
    roles: ['full_admin'],
  });
  openLink((await read(person.email)).link);
  await fill('New password', DEMO_PASSWORD);
  await tap('Accept the invitation');
  await tap('Sign in');
  await typeSignIn(person.email);
  await at('/admin');
  const invited = callerAt(location.origin, (await readSession()).accessToken);
  const isRequired = async () =>
    (await api('GET', 'auth/registration/settings')).security_settings.require_admin_mfa;
  async function switchRequirement() {
    await click('switch', /Two steps for admins/u, region('Signing in'));
    await tap('Save', region('Signing in'));
    await inDialog('Yes, save it');
  }

  openScreen('/admin/settings/security', PHONE);
  await switchRequirement();
  await at('/security/mfa');
  await setUpMfa(/^Email/u, async () => (await read(person.email)).code);
  await at('/admin/settings/security');
  await switchRequirement();
  await expect.poll(isRequired).toBe(false);

  await signIn('admin');
  openScreen('/admin', PHONE);
  await at('/admin');
  await settle();
  await changeSetting(invited, 'security_settings', { require_admin_mfa: true });
  await at('/security/mfa').finally(() =>
    changeSetting(invited, 'security_settings', { require_admin_mfa: false }),
  );
  await at('/admin');
});
