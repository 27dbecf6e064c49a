import { randomUUID } from 'node:crypto';
import { expect, signIn, test } from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import {
  amountField,
  approveTheOneCharge,
  giveButton,
  openForm,
  sees,
  tap,
} from './support/steps.ts';

test('a reference alone shows a gift and offers nothing, and the link that is sent again pays it', async ({
  page,
  network,
  api,
  sandbox,
  wallet,
}) => {
  const church = await api('GET', 'church/verify/GRACE');
  const { reference } = await api('POST', 'give/initialize', {
    gift_id: randomUUID(),
    church_id: church._id,
    currency: 'GHS',
    lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 2100 }],
    method: { kind: 'mobile_money', phone: wallet },
    giver_present: false,
  });
  await page.goto(`/give/${reference}`);
  await expect(page.getByText('Only its giver can pay or cancel')).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveText(['Send me the link again']);
  await expect(page.getByRole('main')).not.toContainText(`••• ${wallet.slice(-4)}`);
  await expectAccessible(page);

  await expect.poll(() => sandbox.smsTo(wallet), { timeout: 30_000 }).toHaveLength(1);
  await tap(page, 'Send me the link again');
  await expect.poll(() => sandbox.smsTo(wallet)).toHaveLength(2);
  const link = new URL(/http\S+/.exec((await sandbox.smsTo(wallet))[1])[0]);
  await page.goto(link.href);
  await tap(page, 'Pay now');
  await approveTheOneCharge(page, sandbox, 2100);
  expect(network.seen.map(({ url }) => url).join()).not.toContain(link.hash.slice(1));
});

test("paying another way starts from the member's own number", async ({ page, member }) => {
  await signIn(page, member.email);
  await openForm(page);
  await amountField(page).fill('12');
  await page.getByRole('radio', { name: 'Card' }).check();
  await giveButton(page).click();
  await expect(page.getByRole('button', { name: 'Pay by card' })).toBeVisible();
  await page.goBack();
  await tap(page, 'Pay another way');
  await sees(page, 'How would you like to pay?');
  await page.getByRole('radio', { name: 'Mobile money' }).check();

  const typed = await page.getByLabel('Mobile money number').inputValue();
  expect(typed.replaceAll(' ', '')).toBe(member.phone);
});
