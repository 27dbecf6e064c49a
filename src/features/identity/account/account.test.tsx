import { screen } from '@testing-library/react';
import { expect } from 'vitest';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { callerAt } from '#server/testing/api-caller.ts';
import { deleteKeys } from '#src/offline/key-store.ts';
import { changeSession } from '#src/offline/session.ts';
import { openLink, signOut, typeSignIn } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import {
  api,
  callerOf,
  findButton,
  openScreen,
  PHONE,
  sessionOf,
  signIn,
  textOf,
} from '#src/testing/open-screen.tsx';
import {
  at,
  dialog,
  dialogCloses,
  downloaded,
  fill,
  follow,
  main,
  part,
  says,
  sees,
  tap,
  textsOf,
} from '#src/testing/steps.ts';

test('the screens of accounts pass axe', async () => {
  async function visit(screens) {
    for (const [path, text] of screens) {
      openScreen(path, PHONE);
      await says(text);
      await expectAccessible();
    }
  }
  await visit([
    ['/auth/register', 'Privacy notice'],
    ['/auth/login', 'Demo: sign in as'],
  ]);
  await signIn('member');
  await visit([
    ['/home', 'Grace Assembly'],
    ['/auth/account', 'Abena Mensah'],
    ['/security/mfa', 'Get codes by'],
    ['/notifications', 'Support answered'],
    ['/support/new', 'Subject'],
  ]);
});

test('the check of accessibility finds pale text, a nameless button and a screen that is too wide', async () => {
  openScreen('/auth/login', PHONE);
  await findButton('Sign in');
  main().insertAdjacentHTML(
    'afterbegin',
    '<p style="color: silver; width: 400px">Pale</p><button class="size-12"></button>',
  );
  const { actual } = await expectAccessible().catch((error) => error);
  expect(JSON.stringify(actual)).toMatch(/button-name.*color-contrast.*too wide/u);
});

test("a known phone gets in past others' wrong passwords, stops an admin's change, and is told what closing cancels", async ({
  member,
}) => {
  openScreen('/auth/login', PHONE);
  await typeSignIn(member.email);
  await at('/home');
  await signOut();
  for (let tries = 0; tries < 10; tries += 1)
    await expect(sessionOf(member.email, 'wrong')).rejects.toThrow('auth/login: 4');
  const email = `other.${member.email}`;
  const admin = await callerOf('admin');
  const { version } = await admin('GET', `admin/users/${member.id}`);
  await admin('PUT', `admin/users/${member.id}/update`, { email, version });
  await typeSignIn(member.email);
  await says(email);
  await tap('Stop this change');
  await expect.poll(() => textOf(document.body)).not.toContain(email);
  await tap('Close your account');
  await says(/Your recurring offerings.* are cancelled/u, dialog);
});

test('a member ends another device, and an open app leaves at once when its own is ended', async ({
  member,
}) => {
  const otherDevice = async () =>
    callerAt(location.origin, (await sessionOf(member.email)).access_token);
  const ended = await otherDevice();
  await signIn(member.email);
  openScreen('/security/devices', PHONE);
  await tap('Sign out');
  await expect
    .poll(() => textsOf('listitem', main))
    .toEqual([expect.stringContaining('This device')]);
  await expect(ended('GET', 'auth/sessions')).rejects.toThrow('auth/sessions: 401');

  const other = await otherDevice();
  const { data: devices } = await other('GET', 'auth/sessions');
  await other('DELETE', `auth/sessions/${devices.find(({ current }) => !current)._id}`);
  await at('/auth/login');
});

test('a member downloads their data and closes the account', async ({ member }) => {
  await signIn(member.email);
  openScreen('/home', PHONE);
  await sees(/^Good /u);
  await follow(/Account/u);
  const data = JSON.parse((await downloaded(() => tap('Download your data'))).content);
  expect(data).toMatchObject({
    account: { email: member.email },
    consent: { privacy_notice_version: 1 },
  });
  expect(data.pages_opened.map(({ route }) => route)).toContain('/home');

  await tap('Close your account');
  await fill('Password', DEMO_PASSWORD);
  await tap('Close it for good');
  await at('/auth/login');
  await typeSignIn(member.email);
  await says('password is wrong', part('alert'));
});

/** Asks for a new email address, and gives the link that is sent to it. */
async function changeEmail(member, read) {
  const email = `new.${member.email}`;
  await signIn(member.email);
  openScreen('/auth/account', PHONE);
  await tap(/Email address/u);
  await fill('New email address', email);
  await fill('Password', DEMO_PASSWORD);
  await tap('Send a code');
  await screen.findByLabelText('Code');
  return { email, link: (await read(email)).link };
}

test('the dialog that waits for a code closes once its link is used on another device', async ({
  member,
  read,
}) => {
  const { email, link } = await changeEmail(member, read);
  await api(
    'POST',
    'auth/confirm-email',
    { password: DEMO_PASSWORD },
    /token=([\w-]+)/u.exec(link)[1],
  );
  await dialogCloses();
  await says(email);
});

test('a link that is opened on another device asks for the password', async ({ member, read }) => {
  const { email, link } = await changeEmail(member, read);
  await changeSession(() => null);
  await deleteKeys(['confirmAccountToken']);
  openLink(link);
  await says('Nothing has been confirmed');
  await fill('Password', DEMO_PASSWORD);
  await tap('Continue');
  await says('Thank you.');
  expect((await sessionOf(email)).user._id).toBe(member.id);
});
