import { screen } from '@testing-library/react';
import { expect, onTestFinished, vi } from 'vitest';
import { test } from '#src/testing/fixtures.ts';
import { approveTheOneCharge, give, openForm } from '#src/testing/give-steps.ts';
import { findButton, openScreen, PHONE } from '#src/testing/open-screen.tsx';
import {
  fill,
  follow,
  main,
  says,
  search,
  sees,
  tap,
  textsOf,
  valueOf,
} from '#src/testing/steps.ts';

const RECEIPT_TO = 'Email or phone for the receipt';
const listed = () => expect.poll(() => textsOf('listitem', main));

test('a network that asks for a code is followed through a wrong one to the end', async ({
  sandbox,
  wallet,
}) => {
  const telecel = wallet.replace('055', '020');
  openForm();
  await give('20', telecel);
  await fill(/^Code/u, '000000');
  await tap('Send the code');
  await says('The code was not right');

  await tap('Try again');
  await sees('Enter the code');
  await fill(/^Code/u, /\d{6}/u.exec((await sandbox.smsTo(telecel)).at(-1))[0]);
  await tap('Send the code');
  await sees('Approve on your phone');
  await sandbox.answer('approve');
  await sees('Received');
  expect(await sandbox.charges()).toMatchObject([{ status: 'failed' }, { status: 'success' }]);
});

test('a gateway that is busy, then failing, is waited out while the giver watches', async ({
  sandbox,
  wallet,
}) => {
  await sandbox.control({ faults: [{ kind: 'rate_limit', path: '/charge', times: null }] });
  openForm();
  await give('15', wallet);
  await findButton('Use the secure page instead');
  await sandbox.control({
    faults: [
      { kind: 'error', path: '/charge' },
      { kind: 'drop_reply', path: '/charge' },
    ],
  });
  await approveTheOneCharge(sandbox, 1500);
});

test('a refusal that only the server can make is shown, and the gift can be mended', async ({
  sandbox,
  wallet,
}) => {
  openForm();
  await fill(RECEIPT_TO, '+49 151 000000');
  await give('33', wallet);
  await says('The phone number is not one that we can use');

  await tap('Edit the gift');
  await expect.poll(() => valueOf('Amount')).toBe('33.00');
  await fill(RECEIPT_TO, '');
  await tap(/^Give GH/u);
  await approveTheOneCharge(sandbox, 3300);
  await follow('My gifts');
  await listed().toEqual([expect.stringContaining('Received')]);
});

test('a tap made with the screen hidden raises no prompt until the giver is back', async ({
  network,
  sandbox,
  wallet,
}) => {
  const visibility = vi.spyOn(document, 'visibilityState', 'get');
  onTestFinished(() => visibility.mockRestore());
  function show(state) {
    visibility.mockReturnValue(state);
    document.dispatchEvent(new Event('visibilitychange'));
  }
  openForm();
  await screen.findByLabelText('Amount');
  show('hidden');
  await give('26', wallet);
  await sees('Waiting for you');
  expect(await sandbox.charges()).toEqual([]);

  show('visible');
  await approveTheOneCharge(sandbox, 2600);
  expect(network.sent('give/initialize').map((gift) => gift.giver_present)).toEqual([false, true]);
});

test('a church is found by name, by code, and by area, district and assembly', async () => {
  openScreen('/give', PHONE);
  for (const name of ['Kumasi Area', 'Bantama District', 'Bethel Assembly'])
    await follow(new RegExp(`^${name}`, 'u'));
  await says('Youth camp', main);

  await follow(/Change church/u);
  for (const [typed, found] of [
    ['odo', /Nyame Yɛ Ɔdɔ/u],
    ['newdawn', /New Dawn.*Not receiving gifts/u],
    ['grace', /Grace Assembly/u],
  ]) {
    await search(typed);
    await listed().toEqual([expect.stringMatching(found)]);
  }
  openScreen('/give?church=NOWHERE', PHONE);
  await says('We could not find this church');
  openScreen('/give/NOSUCHGIFT', PHONE);
  await sees('Gift not found');
});
