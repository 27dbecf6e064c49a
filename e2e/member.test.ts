import { createECDH, randomBytes } from 'node:crypto';
import {
  at,
  expect,
  field,
  follow,
  signIn,
  signOut,
  test,
  typeSignIn,
} from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { giftRows, giveWithSavedCard, openTab, startCardPlan } from './support/member-steps.ts';
import {
  amountField,
  approveTheOneCharge,
  give,
  giveButton,
  openAndCache,
  sees,
  tap,
} from './support/steps.ts';

const daysAhead = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const shown = (day) => day.split('-').reverse().join('-');

test('Give again takes one tap, and its result appears in another window, live or once its socket is back', async ({
  page,
  network,
  browser,
  baseURL,
  member,
  sandbox,
}) => {
  await signIn(page, member.email);
  await openTab(page, 'Give');
  await page.getByLabel('Save this wallet').check();
  await give(page, '21', member.phone);
  await approveTheOneCharge(page, sandbox, 2100);
  const other = await browser.newPage({ baseURL });
  await signIn(other, member.email);
  await expect(giftRows(other)).toHaveCount(1);

  await openTab(page, 'Home');
  await page.getByRole('button', { name: /^Give GH₵.21\.00 again/ }).dblclick();
  await sees(page, 'Approve on your phone');
  await expect(giftRows(other)).toHaveText([/In progress/, /21\.00/]);
  Object.assign(network, { mode: 'cut', only: '/socket.io' }).cutSockets();
  await sandbox.answer('approve');
  await sees(page, 'Received');
  await expect(giftRows(other)).toHaveText([/In progress/, /21\.00/]);
  network.mode = 'pass';
  await expect(other.getByText(/^GH₵.42\.00$/).first()).toBeVisible();
  expect(await sandbox.charges()).toHaveLength(2);

  await other.goto('/payment-methods');
  await other.getByRole('button', { name: /^Remove MTN/ }).click();
  await tap(other, 'Remove');
  await sees(other, 'Nothing is saved');
  await other.close();
});

test("a wallet's plan is scheduled and skipped, and a lost reply makes no second one", async ({
  page,
  network,
  member,
  sandbox,
}) => {
  await signIn(page, member.email);
  await openTab(page, 'Recurring');
  await follow(page, 'Set one up');
  await amountField(page).fill('15');
  await expect(page.getByText('Mobile money cannot be charged without you')).toBeVisible();
  await field(page, 'How often').selectOption('Weekly');
  await field(page, 'Start date').fill(daysAhead(-2));
  await giveButton(page).click();
  await expect(page.getByRole('alert')).toHaveText('The start date is in the past.');
  await field(page, 'Start date').fill(daysAhead(3));
  await expectAccessible(page);
  Object.assign(network, { mode: 'drop_reply', only: 'recurring-offerings' });
  await page.getByRole('button', { name: /^Schedule GH/ }).click();
  await expect(page.getByRole('alertdialog')).toBeVisible();
  network.mode = 'pass';
  await page.reload();
  await page.getByRole('button', { name: /^Schedule GH₵.15\.00 every week/ }).click();

  const dates = page
    .getByRole('heading', { name: 'Next dates' })
    .locator('..')
    .getByRole('listitem');
  await expect(dates.first()).toContainText(shown(daysAhead(3)));
  await page.getByRole('button', { name: 'Skip', exact: true }).dblclick({ delay: 60 });
  await expect(dates.first()).toContainText('Skipped');
  await openTab(page, 'Recurring');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(1);
  await openTab(page, 'Home');
  await expect(page.getByText(`Next: ${shown(daysAhead(10))}`)).toBeVisible();
  expect(await sandbox.charges()).toEqual([]);
});

test('a saved card is not charged again by mistake, and Back shows its receipt to nobody else', async ({
  page,
  member,
  sandbox,
}) => {
  await signIn(page, member.email);
  await openTab(page, 'Recurring');
  await follow(page, 'Set one up');
  await expect(page.getByRole('switch', { name: /Repeat/ })).toBeChecked();
  await openTab(page, 'Home');
  await sees(page, /^Good (?:morning|afternoon|evening), /);
  await openTab(page, 'Give');
  await expect(page.getByRole('switch', { name: /Repeat/ })).not.toBeChecked();
  await startCardPlan(page, '30');
  const [{ reference }] = await sandbox.charges();

  await giveWithSavedCard(page, '30');
  await sees(page, 'You have just given this');
  await tap(page, 'Back');
  await page.getByRole('switch', { name: /Repeat/ }).check();
  await giveButton(page).click();
  await sees(page, 'You already have one like this');
  await tap(page, 'Back');
  expect(await sandbox.charges()).toHaveLength(1);

  await signOut(page);
  await typeSignIn(page, 'member2@example.org');
  await at(page, '/home');
  while (!page.url().includes(reference)) await page.goBack();
  await sees(page, 'Gift not found');
});

test('push is offered after a gift, and shown only while its member is signed in', async ({
  phone,
  demo,
  member,
}) => {
  const context = await phone({ full: true, permissions: ['notifications'] });
  const page = await context.newPage();
  // The browser would subscribe with its maker's service. This one is the sandbox's.
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  await page.addInitScript(
    (made) => {
      PushManager.prototype.subscribe = async () => ({ toJSON: () => made });
    },
    { endpoint: `${demo.origin}/sandbox/push/phone`, keys },
  );
  await signIn(page, member.email, { stay: true });
  await openAndCache(page);
  await give(page, '9', '0557001111');
  await sees(page, 'Received');
  await tap(page, 'Turn on notifications');
  await expect(page.getByText('Hear from us on this phone?')).toHaveCount(0);
  await page.goto('/notifications/settings');
  await expect(page.getByRole('switch', { name: /on this phone/ })).toBeChecked();
  await page.getByRole('switch', { name: /SMS/ }).click();
  await expect(page.getByRole('switch', { name: /SMS/ })).not.toBeChecked();
  await expectAccessible(page);

  const cdp = await context.newCDPSession(page);
  const registered = new Promise((resolve) =>
    cdp.once('ServiceWorker.workerRegistrationUpdated', resolve),
  );
  await cdp.send('ServiceWorker.enable');
  const [{ registrationId }] = (await registered).registrations;
  const push = (owner, text) =>
    cdp.send('ServiceWorker.deliverPushMessage', {
      origin: new URL(page.url()).origin,
      registrationId,
      data: JSON.stringify({ id: text, owner, title: 'Grace Assembly', text, link: '/home' }),
    });
  const showing = () =>
    page.evaluate(async () =>
      (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body }) => body),
    );
  await push('someone else', 'Not theirs');
  await push(member.id, 'Theirs');
  await expect.poll(showing).toEqual(['Theirs']);
  await signOut(page);
  await expect.poll(showing).toEqual([]);
});
