import { screen, waitFor, within } from '@testing-library/react';
import { expect } from 'vitest';
import { changeSession } from '#src/offline/session.ts';
import { openLink } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { openScreen, PHONE, signIn, textOf } from '#src/testing/open-screen.tsx';
import {
  click,
  dialog,
  expectAudited,
  fill,
  follow,
  inDialog,
  main,
  openSection,
  region,
  row,
  rowsOf,
  says,
  search,
  sees,
  tap,
  textsOf,
} from '#src/testing/steps.ts';

const fact = (label, scope = main) =>
  textOf(within(scope()).getByText(label).closest('dt').nextElementSibling);

test('a group is gathered and sent an SMS once, whose link opts out', async ({
  network,
  sandbox,
}) => {
  await signIn('admin');
  openScreen('/admin');
  await openSection('Groups');
  await says('Choir', row('Groups'));
  await expectAccessible();
  await tap('Add a group');
  await fill('Name', 'Ushers');
  await inDialog('Save');
  await tap('Add people');
  await search('024 000 2001', dialog);
  await inDialog(/2001/u);
  await screen.findByText(/^Added: /u);
  await inDialog('Done');
  await expect.poll(() => rowsOf('People')).toHaveLength(1);
  await expectAccessible();

  await follow(/Write an SMS/u);
  await fill('Message', 'Ɔsɛe asks all ushers to come at seven');
  await expect.poll(() => fact('Pages in all')).toBe('2');
  await expectAccessible();
  await tap('Use plain letters');
  await expect.poll(() => fact('Pages in all')).toBe('1');
  await tap('Review and send');
  await expect.poll(() => fact('Recipients', dialog)).toBe('1');
  // The first reply is lost, and the admin sends again.
  Object.assign(network, { mode: 'drop_reply', only: 'admin/bulk-sms' });
  await inDialog('Send now');
  await expect.poll(() => textsOf('alert', dialog)).toHaveLength(1);
  network.mode = 'pass';
  await inDialog('Send now');
  await says('Finished');
  await expectAccessible();
  const texts = await sandbox.smsTo('0240002001');
  expect(texts).toEqual([expect.stringMatching(/^Osee asks all ushers to come at seven\nSTOP: /u)]);
  await follow(/Bulk SMS/u);
  await says('Ushers', row('Bulk SMS'));
  await expectAccessible();
  await expectAudited(/sent/u, 'Ushers');
  await expectAudited('Group added', 'Ushers');

  await changeSession(() => null);
  openLink(texts[0].split('STOP: ')[1]);
  await tap('Stop announcements');
  await sees('They have stopped');
  await expectAccessible();
  await signIn('member2');
  openScreen('/notifications/settings', PHONE);
  const name = /Church announcements/u;
  await screen.findByRole('switch', { name, checked: false });
  await click('switch', name);
  await screen.findByRole('switch', { name, checked: true });
});

test('wording is edited, previewed and reset', async () => {
  await signIn('admin');
  openScreen('/admin');
  await openSection('Messages');
  await follow(/Wording/u);
  await waitFor(row('Wording'));
  await expectAccessible();
  await follow(/Receipt/u);
  await fill('SMS', 'Thank you for {{amount}}');
  await says('needs is missing. {{reference}}');
  await fill('SMS', 'Thank you for {{amount}}. {{reference}}');
  await says('Thank you for GHS 150.00.', region('Preview'));
  await expectAccessible();
  await tap('Save');
  await says('Saved.');
  await tap('Reset to the default');
  await inDialog('Reset to the default');
  await expect.poll(() => screen.getByLabelText('SMS').value).toMatch('received your gift');
  await expectAudited(/changed/u, 'Receipt');
});

test('the test of SMS says whether it arrived, and names an unapproved sender id', async ({
  sandbox,
}) => {
  await signIn('admin');
  const user = openScreen('/admin/settings');
  await follow(/Providers/u);
  const sms = region('SMS (Arkesel)');
  await user.fill(await waitFor(() => within(sms()).getByRole('textbox')), '0240005555');
  await tap('Send a test', sms);
  await says('The provider reports that the SMS arrived.', sms);
  await sandbox.control({ smsSender: 'pending' });
  await tap('Send a test', sms);
  await says('it has not approved the sender id', sms);
  await expectAccessible();
});

test('a bulk SMS says that it waits for a balance that cannot be read', async ({ sandbox }) => {
  await sandbox.control({ smsBalance: 'unreadable' });
  await signIn('admin');
  openScreen('/admin');
  await openSection('Groups');
  await follow(/Choir/u);
  await follow(/Write an SMS/u);
  await fill('Message', 'Practice is at six');
  await says('balance cannot be read just now');
  await tap('Review and send');
  await inDialog('Send now');
  await says('Sending waits, so that the reserve');
  await expectAccessible();
  await tap('Stop sending');
  await inDialog('Stop sending');
  await screen.findByText('Stopped');
});
