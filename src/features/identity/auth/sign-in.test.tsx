import { setTimeout as sleep } from 'node:timers/promises';
import { screen } from '@testing-library/react';
import { expect, onTestFinished } from 'vitest';
import { SECOND_MS } from '#common/platform/durations.ts';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { changeSession } from '#src/offline/session.ts';
import {
  changeSetting,
  enterCode,
  GREETING,
  openLink,
  SIGNED_OUT_MINUTES,
  signOut,
  typeSignIn,
} from '#src/testing/account-steps.ts';
import { test } from '#src/testing/fixtures.ts';
import {
  approveTheOneCharge,
  firstGift,
  giftRows,
  give,
  openForm,
} from '#src/testing/give-steps.ts';
import { callerOf, openScreen, PHONE, signIn } from '#src/testing/open-screen.tsx';
import {
  at,
  fill,
  follow,
  main,
  part,
  says,
  search,
  sees,
  tap,
  textsOf,
  tick,
  valueOf,
} from '#src/testing/steps.ts';

/** Just past the demo's idle timeout. */
const WARNED_MINUTES = 5.1;

/** It looks once a second, and Node.js runs timers in order. */
const idleWatchLooks = () => sleep(SECOND_MS);

async function register({ phone = '', email = '', churchName = '' }) {
  openScreen('/auth/register', PHONE);
  await fill('Your name', 'Ama <b>Ɔsɛe</b>');
  if (churchName) {
    await tick('radio', 'A church');
    await fill('The church’s name', churchName);
  } else {
    await search('grace');
    await tap(/Grace Assembly/u);
  }
  await fill('Phone number', phone);
  await fill('Email address', email);
  await fill('Password', DEMO_PASSWORD);
  await tick('checkbox', /I agree/u);
  await tap('Create an account');
}

test('a link confirms an email once, and signing in returns to the page that was wanted', async ({
  read,
  person,
}) => {
  openScreen('/auth/register/confirm-email', PHONE);
  await at('/auth/login');
  await register({ email: person.email });
  await at('/auth/register/confirm-email');
  const { link } = await read(person.email);
  openLink(link);
  await says('Your account is ready');
  await follow('Continue');
  await signOut();
  openLink(link);
  await sees('This link no longer works');

  openScreen('/security/devices', PHONE);
  await typeSignIn(person.email, 'Wrong#Pass1');
  await says('password is wrong', part('alert'));
  await typeSignIn(` ${person.email.toUpperCase()} `);
  await sees('Signed-in devices');
  openScreen('/auth/login', PHONE);
  await at('/home');
});

test('a new church meets its gates in order, and other churches theirs', async ({
  read,
  person,
}) => {
  await register({ ...person, churchName: 'Lakeside Chapel' });
  await enterCode((await read(person.email)).code);
  await follow('Continue');
  await tap('Send a code');
  await enterCode((await read(person.phone)).code);
  await follow('Continue');
  await at('/auth/church-onboarding');
  await expect.poll(() => valueOf('The church’s name')).toBe('Lakeside Chapel');

  for (const [role, path] of [
    ['Waiting church', '/auth/church-verification/pending'],
    ['Declined church', '/auth/church-verification/declined'],
  ]) {
    await tap('Sign out');
    await tap(role);
    await at(path);
  }
  await says('The name on the bank account');
});

test('an idle user is warned, can resume, is held by a payment, and is then signed out', async ({
  member,
  wallet,
  sandbox,
  passMinutes,
}) => {
  await signIn(member.email);
  openScreen('/home', PHONE);
  await sees(GREETING);
  passMinutes(WARNED_MINUTES);
  await tap('Resume', part('alertdialog', 'You are Idle'));
  expect(screen.queryByRole('alertdialog')).toBeNull();

  await follow('Give');
  await give('16', wallet);
  await sees('Approve on your phone');
  passMinutes(SIGNED_OUT_MINUTES);
  await idleWatchLooks();
  await approveTheOneCharge(sandbox, 1600);

  passMinutes(SIGNED_OUT_MINUTES);
  await at('/auth/login');
});

test('on a phone that is kept signed in, taps after a pause count, and only staff screens time out', async ({
  passMinutes,
}) => {
  openScreen('/auth/login', PHONE);
  await tick('checkbox', /Keep me signed in/u);
  await typeSignIn('grace@example.org');
  await follow('More');
  await follow('Home');
  await sees(GREETING);
  passMinutes(30);
  await idleWatchLooks();
  await follow('Account');
  await says('Comfort Adjei');
  await follow('Church');
  await says('Grace Assembly');
  await idleWatchLooks();
  await at('/church');
  passMinutes(SIGNED_OUT_MINUTES);
  await at('/auth/login');
});

test('a refresh whose reply is lost does not sign them out', async ({
  network,
  member,
  sandbox,
}) => {
  await signIn(member.email);
  openForm();
  await screen.findByLabelText('Amount');
  Object.assign(network, { mode: 'drop_reply', only: 'auth/refresh' });
  // As an hour's passing would leave it.
  await changeSession((stored) => ({ ...stored, accessToken: 'run-out' }));
  await give('19', member.phone);
  await sees('Saved on this phone');
  expect(network.dropped).toContain(200);

  network.mode = 'pass';
  await approveTheOneCharge(sandbox, 1900);
  await follow('Home');
  await expect.poll(giftRows).toEqual([expect.stringContaining('19.00')]);
});

test('maintenance moves an open app aside and back, and a gift waits for its end', async ({
  member,
  sandbox,
}) => {
  const admin = await callerOf('admin');
  const maintenance = (on) =>
    changeSetting(admin, 'general_settings', { enable_maintenance_mode: on });
  onTestFinished(() => maintenance(false));
  await signIn(member.email);
  openScreen('/notifications', PHONE);
  await sees('Notifications');
  await maintenance(true);
  await at('/auth/maintenance-mode');
  await maintenance(false);
  await at('/notifications');

  await maintenance(true);
  await changeSession(() => null);
  openForm();
  await give('14', member.phone);
  await says('closed for maintenance');
  expect(await sandbox.charges()).toEqual([]);
  await maintenance(false);
  await approveTheOneCharge(sandbox, 1400);
});

test("a receipt left open, and a guest's details, do not pass to the next person", async ({
  sandbox,
  wallet,
  passMinutes,
}) => {
  openScreen('/give?church=BETHEL', PHONE);
  await give('11', wallet);
  await approveTheOneCharge(sandbox, 1100);
  await follow('Sign in');
  await typeSignIn('member@example.org');
  await at('/home');
  await follow('Give');
  await expect.poll(() => part('radio', /^MTN •••\s2000/u)().checked).toBe(true);
  await tick('radio', 'Another way');
  expect(valueOf('Mobile money number')).toBe('024 000 2000');
  await says('Grace Assembly');

  await follow('Home');
  await tap(undefined, firstGift);
  await screen.findByRole('dialog', { name: /Receipt|Your gift/u });
  passMinutes(SIGNED_OUT_MINUTES);
  await says('signed out after a time without activity');
  await typeSignIn('member2@example.org');
  await at('/home');
  openScreen('/gifts', PHONE);
  await expect
    .poll(() => textsOf('listitem', main))
    .toEqual([expect.stringMatching(/11\.00.*Bethel/u)]);
});
