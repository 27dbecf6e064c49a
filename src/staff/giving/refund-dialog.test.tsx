import { screen, within } from '@testing-library/react';
import { expect } from 'vitest';
import { giveByApi, startGift } from '#server/testing/demo-client.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { alerts, api, openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  dialog,
  dialogCloses,
  exportCsv,
  fill,
  follow,
  inDialog,
  part,
  press,
  region,
  row,
  rowsOf,
  says,
  search,
  tap,
  textsOf,
} from '#src/testing/steps.ts';

const state = () => within(dialog()).getByRole('status');

/** A refund is under way from when it is reserved, which is before the gateway has it. */
async function moveRefund(sandbox, to) {
  const latest = async () => (await sandbox.state()).refunds.at(-1);
  await expect.poll(async () => (await latest())?.status).toBe('pending');
  await sandbox.post(`refunds/${(await latest()).id}/${to}`);
}

test("a gift's refund is shown as failed, held up or under way, and followed until it is paid back", async ({
  sandbox,
}) => {
  const gift = await giveByApi(api, 'GRACE', 9000);
  await signIn('treasurer');
  openScreen(`/church/transactions/${gift._id}`);
  async function refund(refunds) {
    await sandbox.control({ refunds });
    await tap('Refund');
    await fill('Amount', '20');
    await fill('Reason', 'Meant less');
    await press('{Enter}');
  }

  await refund('failed');
  await says(/20\.00 has failed.*could not be delivered/u, state);
  await inDialog('Close');
  await refund('needs-attention');
  await says(/20\.00 is held up.*bank details/u, state);
  await expectAccessible();
  await inDialog('Close');
  await refund('pending');
  await says('20.00 is under way', state);
  await moveRefund(sandbox, 'processed');
  await says('20.00 has been paid back', state);
});

test("a flagged payment's refund is followed through a lost reply and a failure, also once it leaves the list", async ({
  network,
  sandbox,
  person,
}) => {
  const method = { kind: 'mobile_money', phone: person.phone };
  const { reference } = await startGift(api, 'GRACE', 5000, { method });
  await sandbox.answer('approve', { amount: 4000 });
  await signIn('admin');
  openScreen(`/admin/flagged?resolved=false&q=${reference}`);
  await tap(undefined, row('Flagged payments'));
  async function payBack() {
    await inDialog('Pay it back');
    await tap(/^Pay back GH₵ 40\.00/u);
    await says('40.00 is under way', state);
  }

  await sandbox.control({ refunds: 'pending' });
  await payBack();
  await moveRefund(sandbox, 'failed');
  await says('40.00 has failed', state);
  Object.assign(network, { mode: 'drop_reply', only: '/pay-back' });
  await payBack();
  await moveRefund(sandbox, 'processed');
  await says('40.00 has been paid back', state);
  await expect.poll(() => screen.queryByRole('table', { name: 'Flagged payments' })).toBeNull();
});

test('a treasurer finds a gift and refunds part of it once, though the reply is lost; a lost dispute takes the rest', async ({
  network,
  sandbox,
}) => {
  const gift = await giveByApi(api, 'GRACE', 8700, { giver: { name: 'Yaa Ɔsɛe-Tutu' } });
  const refunds = () => textsOf('listitem', region('Refunds'));
  await signIn('treasurer');
  openScreen('/church/transactions');
  await search('osee tutu');
  await expect
    .poll(() => rowsOf('Transactions'))
    .toEqual([expect.stringContaining(gift.reference)]);
  await expectAccessible();
  expect(await exportCsv()).toContain('Yaa Ɔsɛe-Tutu');
  await follow(undefined, row('Transactions'));

  await tap('Refund');
  await fill('Amount', '90');
  await fill('Reason', 'Meant less');
  await press('{Enter}');
  await expect.poll(alerts).toEqual(['That is more than is left of the gift.']);
  await fill('Amount', '20');
  Object.assign(network, { mode: 'cut', only: '/refund' });
  await press('{Enter}');
  await says('do not know yet', part('alert'));
  network.mode = 'drop_reply';
  await press('{Enter}');
  await says('GH₵ 20.00 has been paid back');
  network.mode = 'pass';
  await inDialog('Close');
  await dialogCloses();
  await expect.poll(refunds).toEqual([expect.stringMatching(/20\.00.*Paid back.*Meant less/u)]);
  await expectAccessible();

  const staffPage = location.pathname;
  openScreen(`/give/${gift.reference}`);
  await says('GH₵ 20.00 of it was refunded to you');
  await says('Refunded-GH₵ 20', region('Receipt'));

  openScreen(staffPage);
  await expect.poll(refunds).toHaveLength(1);
  await sandbox.answer('dispute');
  await says('Answer by');
  await sandbox.post(`disputes/${(await sandbox.state()).disputes.at(-1).id}/lose`);
  await expect.poll(refunds).toHaveLength(2);
  await screen.findAllByText('Refunded');
});
