import { screen } from '@testing-library/react';
import { expect, onTestFinished, vi } from 'vitest';
import { startGift } from '#server/testing/demo-client.ts';
import { openLink } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { approveTheOneCharge, give, openForm } from '#src/testing/give-steps.ts';
import { api, findButton, openScreen, PHONE } from '#src/testing/open-screen.tsx';
import {
  fill,
  follow,
  lacks,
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

test.for([
  ['a 503', () => new Response('Service Unavailable', { status: 503 })],
  [
    'a captive portal that answers in JSON',
    () => Response.json({ status: 'success', reference: 'X' }),
  ],
])(
  '%s: the gift stays saved, and ends in one charge',
  async ([, answer], { network, sandbox, wallet }) => {
    const sends = () => network.sent('give/initialize');
    openForm();
    await screen.findByLabelText('Amount');
    Object.assign(network, { mode: answer, only: '/api/v2/' });
    await give('21', wallet);
    await expect.poll(() => sends().length).toBeGreaterThanOrEqual(4);
    await sees('Saved on this phone');
    expect(await sandbox.charges()).toEqual([]);

    network.mode = 'pass';
    await approveTheOneCharge(sandbox, 2100);
    expect(new Set(sends().map((gift) => gift.gift_id)).size).toBe(1);
  },
);

test('a reference alone shows a gift and offers nothing, and the link that is sent again pays it', async ({
  network,
  sandbox,
  wallet,
}) => {
  const { reference } = await startGift(api, 'GRACE', 2100, {
    method: { kind: 'mobile_money', phone: wallet },
    giver_present: false,
  });
  openScreen(`/give/${reference}`, PHONE);
  await says('Only its giver can pay or cancel');
  expect(textsOf('button', main)).toEqual(['Send me the link again']);
  await lacks(`••• ${wallet.slice(-4)}`, main);
  await expectAccessible();

  await expect.poll(() => sandbox.smsTo(wallet)).toHaveLength(1);
  await tap('Send me the link again');
  await expect.poll(() => sandbox.smsTo(wallet)).toHaveLength(2);
  const link = new URL(/http\S+/u.exec((await sandbox.smsTo(wallet))[1])[0]);
  openLink(link);
  await tap('Pay now');
  await approveTheOneCharge(sandbox, 2100);
  expect(network.addresses().join()).not.toContain(link.hash.slice(1));
});
