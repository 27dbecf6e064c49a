import { expect } from 'vitest';
import { readSession } from '#src/offline/current-session.ts';
import { changeSession } from '#src/offline/session.ts';
import { openLink, typeSignIn } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { api, openScreen, PHONE, signIn } from '#src/testing/open-screen.tsx';
import {
  at,
  dialogCloses,
  fill,
  inDialog,
  lacks,
  main,
  openSection,
  row,
  says,
  sees,
  tap,
  textsOf,
  tick,
} from '#src/testing/steps.ts';

const NEW_PASSWORD = 'Another#Pass9';

async function openUsers(viewport?) {
  await signIn('bethel');
  openScreen('/church/users', viewport);
}

async function openAsGuest(link) {
  await changeSession(() => null);
  openLink(link);
}

test('an administrator invites a viewer, who joins, is promoted, and is removed', async ({
  read,
  person,
}) => {
  const viewer = row('Users', 'Efua Viewer');
  await signIn('bethel');
  openScreen('/church/disputes');
  await openSection('Users');
  await tap('Invite someone');
  await fill('Name', 'Efua Viewer');
  await fill('Email address', person.email);
  await expectAccessible();
  await tap('Send the invitation');
  await says('Invited', viewer);

  await openAsGuest((await read(person.email)).link);
  await fill('New password', NEW_PASSWORD);
  await tap('Accept the invitation');
  await tap('Sign in');
  await typeSignIn(person.email, NEW_PASSWORD);
  await expect.poll(() => location.pathname).not.toContain('login');
  const invited = await readSession();

  await openUsers();
  await says('Active', viewer);
  await tap('Efua Viewer');
  await tick('radio', /^Treasurer/u);
  await tap('Save');
  await says('Treasurer', viewer);
  await tap('Efua Viewer');
  await tap('Remove from this church');
  await inDialog('Remove');
  await lacks('Efua Viewer', main);

  const check = await api('POST', 'auth/check', {}, invited.accessToken);
  await changeSession(() => ({ ...invited, check }));
  openScreen('/church');
  await at('/not-authorized');
  await sees('Your role at Bethel Assembly has ended');
});

async function invite(name, { email, phone }, sendTo) {
  await tap('Invite someone');
  await fill('Name', name);
  await fill('Email address', email);
  await fill('Phone number', phone);
  await tap('Send the invitation');
  await tick('radio', new RegExp(sendTo, 'u'));
  await tap('Send the invitation');
  await dialogCloses();
  await says(name);
}

test('an inviter is asked about contacts that differ, and sees a bounce and an acceptance as they happen', async ({
  member,
  read,
}) => {
  const contacts = { email: 'nobody@example.org', phone: member.phone };
  await openUsers(PHONE);
  await invite('Paul Bounce', contacts, contacts.email);
  await invite('Paul New', contacts, contacts.phone);
  await says('Not delivered');

  const token = /token=([\w-]+)/u.exec((await read(member.phone)).link)[1];
  const accepted = () =>
    textsOf('listitem', main).filter((text) => text.includes('Esi Test')).length;
  const before = accepted();
  await api('POST', 'auth/invitation/accept', {}, token);
  await expect.poll(accepted).toBe(before + 1);
});

test('someone with an account accepts once, on a page that names the church and role', async ({
  member,
  read,
}) => {
  await openUsers(PHONE);
  await invite('Paul Known', { email: `other.${member.email}`, phone: member.phone }, member.phone);
  const { link } = await read(member.phone);

  await openAsGuest(link);
  await says('You are invited to Bethel Assembly');
  await says('this role: Viewer');
  await says('You already have an account');
  await tap('Accept the invitation');
  await says('You have accepted');
  openLink(link);
  await says('This invitation is not open');
});
