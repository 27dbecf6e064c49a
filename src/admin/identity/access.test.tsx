import { screen, waitFor, within } from '@testing-library/react';
import { expect } from 'vitest';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { findButton, openScreen, signIn, textOf } from '#src/testing/open-screen.tsx';
import {
  choose,
  dialog,
  expectAudited,
  fill,
  follow,
  inDialog,
  main,
  openSection,
  part,
  row,
  rowsOf,
  says,
  sees,
  tap,
  tick,
} from '#src/testing/steps.ts';

const tab = (name) => follow(name, main);

test('a role is built from a new resource, given to an invited admin, and explained', async ({
  person,
  read,
}) => {
  await signIn('admin');
  openScreen('/admin');
  await openSection('Permissions');
  await tab('Resources');
  await tap('Add a resource');
  await fill('Name', 'Harvest pledges');
  await fill('Code', 'Harvest');
  await inDialog('Save');
  await tap('Add an action: Harvest pledges');
  await fill('Name', 'Tally');
  await fill('Code', 'CanTally');
  await inDialog('Save');
  await says('Tally', row('Resources', 'Harvest pledges'));
  await expectAccessible();

  await tab('Policies');
  await follow('Add a policy');
  await fill('Name', 'Harvest work');
  await tick('checkbox', 'Harvest pledges: Tally');
  await tap('Save');
  await waitFor(row('Policies', 'Harvest work'));
  await tab('Roles');
  await follow('Add a role');
  await fill('Name', 'Harvest clerk');
  await tick('checkbox', /Harvest work/u);
  await tick('checkbox', /^Users: View/u);
  expect(part('checkbox', /Harvest pledges: Tally/u)().checked).toBe(true);
  await expectAccessible();
  await tap('Save');
  await tab('Schema');
  const schema = row('Schema', 'Harvest pledges');
  await expect
    .poll(() => within(schema()).getAllByRole('cell', { name: /Tally/u }))
    .toHaveLength(2);
  await expectAccessible();

  await openSection('Admins');
  await tap('Invite an admin');
  await fill('Name', 'Efua Clerk');
  await fill('Email address', person.email);
  await tick('checkbox', /Harvest clerk/u);
  await inDialog('Send the invitation');
  expect((await read(person.email)).link).toContain('/auth/invitation');
  await says(/Harvest clerk.*Invited/u, row('Admins', 'Efua Clerk'));
  await expectAccessible();
  await follow(/Efua Clerk/u);
  await follow(/What they can do, and why/u);
  await tap('Add a special rule');
  await choose('Resource', 'Users');
  await tick('checkbox', /View/u);
  await inDialog('Save');
  const why = (grant) => row('What they can do, and why', grant);
  await says(/No.*Specially denied.*Role “Harvest clerk”/u, why('Users: View'));
  await says(/Yes.*by its policy “Harvest work”/u, why('Tally'));
  await expectAccessible();

  await openSection('Permissions');
  await follow(/Harvest clerk/u);
  await tap('Remove');
  await says('the admins who hold it (1)', dialog);
  await inDialog('Back');
  await expectAudited('Resource added', 'Harvest pledges');
  await expectAudited('Policy added', 'Harvest work');
  await expectAudited('Role added', 'Harvest clerk');
  await expectAudited('Account invited', 'Efua Clerk');
  await expectAudited('Account rights changed', 'Efua Clerk');
});

test('a user is found, renamed and deactivated, and a key is shown once, documented and revoked', async ({
  member,
}) => {
  await signIn('admin');
  openScreen('/admin/users');
  await fill('Name, email or phone', member.phone);
  await expect.poll(() => rowsOf('Users')).toHaveLength(1);
  await expectAccessible();
  await follow(/Esi Test/u);
  await tap('Edit the details');
  await fill('Name', 'Esi Ɔbɛng');
  await inDialog('Save');
  await sees(/Esi Ɔbɛng/u);
  await tap('Deactivate');
  await inDialog('Deactivate');
  await findButton('Reactivate');
  await expectAccessible();

  await openSection('API keys');
  await tap('New key');
  await fill('Name', 'Year-end books');
  await tick('checkbox', /Settlements/u);
  await inDialog('Make the key');
  const headers = {
    authorization: `Bearer ${textOf(await screen.findByText(/^offertory_key_/u))}`,
  };
  const readWithKey = async () => (await fetch('/api/v2/admin/settlements', { headers })).status;
  expect(await readWithKey()).toBe(200);
  await inDialog('I have kept it');
  await tap('Revoke: Year-end books');
  await inDialog('Revoke');
  await says('Revoked', row('API keys', 'Year-end books'));
  expect(await readWithKey()).toBe(401);
  await expectAccessible();

  await tab('Documentation');
  await fill('Search the calls', 'admin settlements summary');
  (await screen.findByText(/admin\/settlements\/summary/u)).closest('summary').click();
  await says(/curl.*church_id.*Response/u, () => main().querySelector('details[open]'));
  await expectAccessible();
  await expectAudited('Account deactivated', 'Esi Ɔbɛng');
  await expectAudited('API key revoked', 'Year-end books');
});
