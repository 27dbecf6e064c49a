import { at, expect, follow, signIn, signOut, test, typeSignIn } from './support/accounts.ts';
import { stored } from './support/member-steps.ts';
import {
  amountField,
  approveTheOneCharge,
  give,
  openAndCache,
  sees,
  tap,
} from './support/steps.ts';

test.use({ serviceWorkers: 'allow' });

test('a member who opens the app with no network stays signed in', async ({
  phone,
  network,
  member,
}) => {
  let page = await (await phone()).newPage();
  await signIn(page, member.email, { stay: true });
  await expect(page.getByText('No gifts yet')).toBeVisible();
  await openAndCache(page);

  network.mode = 'cut';
  page = await (await phone({ offline: true })).newPage();
  await page.clock.setSystemTime(Date.now() + 3 * 86_400_000);
  await page.goto('/');
  await expect(page.getByText('Updated 3 days ago')).toBeVisible();
  await follow(page, 'Account');
  await expect(page.getByText('Esi Test')).toBeVisible();
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
});

test('on a shared phone, nothing of one member is shown to the next or sent as them', async ({
  page,
  network,
  member,
  sandbox,
}) => {
  await signIn(page, member.email);
  await openAndCache(page);
  network.mode = 'cut';
  await give(page, '61', member.phone);
  await sees(page, 'Saved on this phone');
  const giftUrl = page.url();
  await signOut(page);
  await expect(page.getByText('will be sent as soon as there is a network')).toBeVisible();
  network.reset();

  await typeSignIn(page, 'member2@example.org');
  await at(page, '/home');
  await follow(page, 'Give');
  await expect(amountField(page)).toHaveValue('');
  await expect(page.getByLabel('Mobile money number')).toHaveValue('024 000 2001');
  await page.goto(giftUrl);
  await sees(page, 'Gift not found');
  const cached = await page.evaluate(async () => {
    const opening = indexedDB.open('offertory');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const all = opening.result.transaction('queries').objectStore('queries').getAll();
    await new Promise((resolve) => all.addEventListener('success', resolve));
    return JSON.stringify([
      all.result,
      Object.entries(localStorage),
      Object.entries(sessionStorage),
    ]);
  });
  expect(cached).not.toContain(member.id);
  expect(cached).not.toContain(member.phone.slice(1));
  // It has gone as its giver's, and starts no prompt on a phone that they have left.
  await expect.poll(() => stored(page, 'outbox')).not.toContain(member.phone.slice(1));
  expect(network.sends()).toEqual([]);
  expect(await sandbox.charges()).toEqual([]);

  await signOut(page);
  await typeSignIn(page, member.email);
  await at(page, '/home');
  await follow(page, 'Account');
  await follow(page, 'Signed-in devices');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/This device/]);
  await page.goto(giftUrl);
  await tap(page, 'Pay now');
  await approveTheOneCharge(page, sandbox, 6100);
});
