import { at, expect, follow, signIn, signOut, test, typeSignIn } from './support/accounts.ts';
import { giftRows, stored } from './support/member-steps.ts';
import {
  amountField,
  approveTheOneCharge,
  give,
  openAndCache,
  openForm,
  sees,
  tap,
} from './support/steps.ts';

/** Spoils the stored access token, as an hour's passing would. */
function outliveAccessToken(page) {
  return page.evaluate(async () => {
    const opening = indexedDB.open('keyval-store');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const write = opening.result
      .transaction('keyval', 'readwrite')
      .objectStore('keyval')
      .put('run-out', 'accessToken');
    await new Promise((resolve) => write.addEventListener('success', resolve));
  });
}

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

test('a refresh whose reply is lost does not sign them out', async ({
  page,
  network,
  member,
  sandbox,
}) => {
  await signIn(page, member.email);
  await openForm(page);
  Object.assign(network, { mode: 'drop_reply', only: 'auth/refresh' });
  await outliveAccessToken(page);
  await give(page, '19', member.phone);
  await sees(page, 'Saved on this phone');
  expect(network.seen.find(({ url }) => url.endsWith('auth/refresh')).reply.status).toBe(200);

  network.mode = 'pass';
  await approveTheOneCharge(page, sandbox, 1900);
  await follow(page, 'Home');
  await expect(giftRows(page)).toHaveText([/19\.00/]);
});

test('maintenance moves an open app aside and back, and a gift waits for its end', async ({
  page,
  browser,
  baseURL,
  member,
  asAdmin,
  sandbox,
}) => {
  const maintenance = (on) =>
    asAdmin('PUT', 'settings/general_settings', { enable_maintenance_mode: on });
  await signIn(page, member.email);
  await follow(page, 'Updates');
  await maintenance(true);
  await at(page, '/auth/maintenance-mode');

  const guest = await browser.newPage({ baseURL });
  await openForm(guest);
  await give(guest, '14', member.phone);
  await expect(guest.getByText('closed for maintenance')).toBeVisible();
  expect(await sandbox.charges()).toEqual([]);

  await maintenance(false);
  await at(page, '/notifications');
  await approveTheOneCharge(guest, sandbox, 1400);
  await guest.close();
});

test("a receipt left open, and a guest's details, do not pass to the next person", async ({
  page,
  sandbox,
  wallet,
}) => {
  await page.clock.install();
  await page.goto('/give?church=BETHEL');
  await give(page, '11', wallet);
  await approveTheOneCharge(page, sandbox, 1100);
  await signIn(page, 'member@example.org');
  await follow(page, 'Give');
  await expect(page.getByRole('radio', { name: 'MTN ••• 2000' })).toBeChecked();
  await page.getByRole('radio', { name: 'Another way' }).check();
  await expect(page.getByLabel('Mobile money number')).toHaveValue('024 000 2000');
  await expect(page.getByText('Grace Assembly')).toBeVisible();

  await follow(page, 'Home');
  await giftRows(page).getByRole('button').first().click();
  await expect(page.getByRole('dialog', { name: /Receipt|Your gift/ })).toBeVisible();
  await page.clock.fastForward('06:05');
  await expect(page.getByText('signed out after a time without activity')).toBeVisible();
  await typeSignIn(page, 'member2@example.org');
  await at(page, '/home');
  await page.goto('/gifts');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/11\.00.*Bethel/]);
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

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
});
