import { screen } from '@testing-library/react';
import { TOTP } from 'otpauth';
import { expect } from 'vitest';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { enterCode, signOut, typeSignIn } from '#src/testing/account-steps.ts';
import { test } from '#src/testing/fixtures.ts';
import { findButton, openScreen, PHONE, signIn, textOf } from '#src/testing/open-screen.tsx';
import {
  at,
  dialogCloses,
  fill,
  follow,
  part,
  says,
  tap,
  textsOf,
  tick,
} from '#src/testing/steps.ts';

const NEW_PASSWORD = 'Another#Pass9';

async function turnOnMfa(member, method, codeFor) {
  await signIn(member.email);
  openScreen('/security/mfa', PHONE);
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
