import { expect, field, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, inDialog, rowsOf } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

const stateOf = (page) => page.getByRole('dialog').getByRole('status');

/** A refund is under way from when it is reserved, which is before the gateway has it. */
async function moveRefund(sandbox, to) {
  const latest = async () => (await sandbox.state()).refunds.at(-1);
  await expect.poll(async () => (await latest())?.status).toBe('pending');
  await sandbox.post(`refunds/${(await latest()).id}/${to}`);
}

test("a gift's refund is shown as failed, held up or under way, and followed until it is paid back", async ({
  page,
  api,
  sandbox,
}) => {
  const gift = await giveByApi(api, 'GRACE', 9000);
  await signIn(page, 'treasurer@example.org', { to: `/church/transactions/${gift._id}` });
  async function refund(refunds) {
    await sandbox.control({ refunds });
    await tap(page, 'Refund');
    await field(page, 'Amount').fill('20');
    await field(page, 'Reason').fill('Meant less');
    await page.keyboard.press('Enter');
  }

  await refund('failed');
  await expect(stateOf(page)).toContainText(/20\.00 has failed.*could not be delivered/);
  await inDialog(page, 'Close');
  await refund('needs-attention');
  await expect(stateOf(page)).toContainText(/20\.00 is held up.*bank details/);
  await expectAccessible(page);
  await inDialog(page, 'Close');
  await refund('pending');
  await expect(stateOf(page)).toContainText('20.00 is under way');
  await moveRefund(sandbox, 'processed');
  await expect(stateOf(page)).toContainText('20.00 has been paid back');
});

test("a flagged payment's refund is followed through a lost reply and a failure, also once it leaves the list", async ({
  page,
  api,
  network,
  sandbox,
  wallet,
}) => {
  const church = await api('GET', 'church/verify/GRACE');
  const { reference } = await api('POST', 'give/initialize', {
    gift_id: crypto.randomUUID(),
    church_id: church._id,
    currency: 'GHS',
    lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 5000 }],
    method: { kind: 'mobile_money', phone: wallet },
    giver_present: true,
  });
  await sandbox.answer('approve', { amount: 4000 });
  await signIn(page, 'admin@example.org', { to: `/admin/flagged?resolved=false&q=${reference}` });
  await rowsOf(page, 'Flagged payments').getByRole('button').click();
  async function payBack() {
    await inDialog(page, 'Pay it back');
    await page.getByRole('button', { name: /^Pay back GH₵\s40\.00/ }).click();
    await expect(stateOf(page)).toContainText('40.00 is under way');
  }

  await sandbox.control({ refunds: 'pending' });
  await payBack();
  await moveRefund(sandbox, 'failed');
  await expect(stateOf(page)).toContainText('40.00 has failed');
  Object.assign(network, { mode: 'drop_reply', only: '/pay-back' });
  await payBack();
  await moveRefund(sandbox, 'processed');
  await expect(stateOf(page)).toContainText('40.00 has been paid back');
  await expect(rowsOf(page, 'Flagged payments')).toHaveCount(0);
});
