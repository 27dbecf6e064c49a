import { screen } from '@testing-library/react';
import { expect } from 'vitest';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { findButton, openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  choose,
  click,
  dialog,
  dialogCloses,
  expectAudited,
  exportCsv,
  fill,
  follow,
  inDialog,
  main,
  openSection,
  part,
  press,
  row,
  rowsOf,
  says,
  search,
  sees,
  stat,
  tap,
  tick,
  uploadCsv,
} from '#src/testing/steps.ts';

const upload = (...rows) =>
  uploadCsv('north.csv', [
    'Our assemblies',
    'Assembly;Area;District;Founded;Bank;Account no;Leader;Admin email',
    ...rows,
  ]);
const listed = (table, ...patterns) =>
  expect.poll(() => rowsOf(table)).toEqual(patterns.map((each) => expect.stringMatching(each)));

test('assemblies go from a spreadsheet to receiving gifts, and their profile and members are looked after', async ({
  read,
}) => {
  await signIn('admin');
  openScreen('/admin');
  await openSection('Church map');
  await follow(/Import churches/u);
  await findButton('Sample file (CSV)');
  await expectAccessible();
  await upload('Savanna One;Wa Area;Tumu District;31-02-1988');
  await says(/Row 3.*31-02-1988.*no such date/u, row('Problems'));
  expect((await findButton('Import')).disabled).toBe(true);
  await tap('Discard this file');
  await inDialog('Discard this file');

  await upload(
    'Savanna One;Wa Area;Tumu District;04/03/1990;MTN;244123456;Ama Bawa;ama.bawa@example.org',
    'Savanna Two;Wa Area;Tumu District;;Test Bank;1234560000;Issah Seidu;issah@example.org',
  );
  await expect.poll(() => rowsOf('Problems')).toHaveLength(2);
  await expectAccessible();
  await choose('Administrator’s name', 'Leader');
  await expect.poll(() => stat('New')).toBe(4);
  await click('radio', /March 4, 1990/u);
  await tap('Import');
  await follow(/Approve the churches that are ready/u);

  await search('savanna');
  await expect.poll(() => rowsOf('Churches')).toHaveLength(2);
  await tick('checkbox', 'Select all on this page');
  await expectAccessible();
  await tap('Approve and invite');
  await inDialog('Approve and invite');
  await listed(
    'Churches',
    /Savanna One.*HOLDER 3456.*0244123456.*To confirm.*not the church’s/u,
    /Savanna Two.*knows no such account/u,
  );
  await tick('checkbox', 'Select all on this page');
  expect(part('table', 'Churches')().querySelectorAll('tbody [type=checkbox]')).toHaveLength(1);
  await expectAccessible();
  await tap('Confirm accounts');
  await inDialog('Confirm accounts');
  await listed(
    'Churches',
    /Savanna Two.*knows no such account/u,
    /Savanna One.*HOLDER 3456.*Done/u,
  );
  expect((await read('ama.bawa@example.org')).link).toBeTruthy();
  await expectAccessible();

  await follow(/Savanna Two/u);
  await tap('Edit the set-up');
  await fill('Account number', '1234567001');
  await inDialog('Save');
  await dialogCloses();
  await tap('Edit the profile');
  await fill('Town', 'Gwollu');
  await inDialog('Save');
  await screen.findByText(/Gwollu/u, { selector: 'dd' });
  await expectAccessible();

  await openSection('Churches');
  await follow(/In bulk/u);
  await says('Approvals', row('In bulk'));
  await expectAccessible();
  await follow('Members', main);
  await search('bawa');
  await listed('Members', /Ama Bawa.*Savanna One/u);
  await expectAccessible();
  expect(await exportCsv()).toContain('Ama Bawa');

  await expectAudited('Church list imported', 'north.csv');
  await expectAudited('Church approved', 'Savanna One');
  await expectAudited('Church changed', 'Savanna Two');
  await expectAudited('Members exported');
});

test('the church map is walked by keyboard, and a church is added, renamed, moved and removed', async () => {
  await signIn('admin');
  openScreen('/admin');
  await openSection('Church map');
  const item = (name) => screen.findByRole('treeitem', { name });
  expect((await item(/Kumasi Area/u)).getAttribute('aria-expanded')).toBe('false');
  screen.getByRole('tree').focus();
  await press('k{ArrowRight}');
  await item(/^Ejisu District/u);
  await press('{ArrowDown}{ArrowDown}{Enter}');
  await sees('Ejisu District');
  await expectAccessible();

  await tap('Remove');
  await says(/cannot be removed.*Churches under it/u, dialog);
  await inDialog('Close');
  await tap('Add an assembly');
  await fill('Name', 'Ebenezer Assembly');
  await inDialog('Save');
  await says('already', part('alert'));
  await fill('Name', 'Riverside Assembly');
  await inDialog('Save');
  await sees('Riverside Assembly');
  await tap('Rename');
  await fill('Name', 'Ɔsɛe Memorial');
  await inDialog('Save');
  await sees('Ɔsɛe Memorial');
  await tap('Move');
  await search('hohoe', dialog);
  await tap(/Hohoe District/u);
  await inDialog('Move');
  await dialogCloses();
  await says('Ho Area › Hohoe District');

  await search('osee mem');
  await tap(/Ɔsɛe Memorial.*Hohoe District/u);
  await screen.findByRole('treeitem', { name: /^Ɔsɛe Memorial/u, selected: true });
  await tap('Remove');
  await inDialog('Remove');
  await sees('Hohoe District');
  await expectAudited('Church moved', 'Ɔsɛe Memorial');
  await expectAudited('Church removed', 'Ɔsɛe Memorial');
});
