import { at, expect, follow, PASSWORD, signIn, test, typeSignIn } from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import {
  giftRows,
  giveWithSavedCard,
  openTab,
  startCardPlan,
  stored,
} from './support/member-steps.ts';
import {
  amountField,
  approveTheOneCharge,
  give,
  openAndCache,
  openForm,
  sees,
  tap,
} from './support/steps.ts';

async function withCardPlan(page, member) {
  await signIn(page, member.email, { stay: true });
  await openAndCache(page);
  await startCardPlan(page, '30');
  await expect.poll(() => stored(page, 'queries')).toMatch(/"given_minor":3000/);
  await expect.poll(() => stored(page, 'queries')).toMatch(/"label":"Visa/);
}

function fillStorage(page) {
  return page.evaluate(() => {
    for (const write of ['add', 'put']) {
      IDBObjectStore.prototype[write] = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    }
  });
}

async function cancelPlan(page) {
  await tap(page, 'Cancel this offering');
  await tap(page, 'Cancel it');
}

async function plansOf(api, member) {
  const { access_token } = await api('POST', 'auth/login', {
    username: member.email,
    password: PASSWORD,
  });
  return (await api('GET', 'member/recurring-offerings', undefined, access_token)).data;
}

test.use({ serviceWorkers: 'allow' });

test('offline after a restart, a member reads, cancels a plan and gives by saved card; each is then done once', async ({
  phone,
  network,
  sandbox,
  member,
  api,
}) => {
  await withCardPlan(await (await phone()).newPage(), member);
  network.mode = 'cut';
  const context = await phone({ offline: true });
  const page = await context.newPage();
  await page.goto('/home');
  await expect(giftRows(page)).toHaveText([/Tithe.*30\.00/]);
  await expect(page.getByText(/^Updated .* ago/)).toBeVisible();
  await page.getByRole('searchbox').fill('missions');
  await sees(page, 'Nothing matches');
  await page.getByRole('searchbox').fill('grace tithe');
  await giftRows(page).getByRole('button').click();
  await expect(page.getByRole('dialog')).toContainText('Visa');
  await page.goBack();
  await tap(page, 'Statement');
  await expect(page.getByRole('button', { name: 'Print this phone’s copy' })).toBeVisible();
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('body')).toHaveText(
    /^Grace Assembly\s+Statement.*Esi Test.*Total\s+GH₵.30\.00/s,
    { useInnerText: true },
  );
  await page.emulateMedia({ media: 'screen' });
  await tap(page, 'Close');
  await follow(page, /^Tithe Monthly/);

  await cancelPlan(page);
  await expect(page.getByText('Waiting to send: cancel')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(/will still be charged GH₵.30\.00/);
  await expectAccessible(page);
  await giveWithSavedCard(page, '44');
  await sees(page, 'Saved on this phone');
  expect(await sandbox.charges()).toHaveLength(1);

  // The first replies are lost, so both are sent more than once.
  network.mode = 'drop_reply';
  await context.setOffline(false);
  const arrived = (ending) =>
    network.seen.filter(({ url, reply }) => url.endsWith(ending) && reply).length;
  await expect
    .poll(() => Math.min(arrived('/cancel'), arrived('/initialize') - 1))
    .toBeGreaterThan(0);
  network.mode = 'pass';
  await sees(page, 'Received');
  await openTab(page, 'Recurring');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Cancelled/]);
  await openTab(page, 'Home');
  await expect(giftRows(page)).toHaveText([/44\.00/, /30\.00/]);
  expect(await sandbox.charges()).toMatchObject([
    { status: 'success', amount: 3000 },
    { status: 'success', amount: 4400 },
  ]);
  expect(await plansOf(api, member)).toMatchObject([{ status: 'cancelled' }]);
});

test('a saved-card gift made offline completes with the app closed', async ({
  phone,
  network,
  sandbox,
  member,
}) => {
  const context = await phone({ full: true });
  const page = await context.newPage();
  await withCardPlan(page, member);
  await context.setOffline(true);
  await giveWithSavedCard(page, '17');
  await sees(page, 'Saved on this phone');
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).sync.getTags()))
    .toHaveLength(1);
  await page.close();
  await context.setOffline(false);

  await expect
    .poll(() => sandbox.charges())
    .toMatchObject([{ amount: 3000 }, { status: 'success', amount: 1700 }]);
  expect(JSON.parse(network.sends().at(-1).body)).toMatchObject({ giver_present: false });
});

test("on a shared phone, the next member sees none of the first's history, cards or plans, and their change goes without them", async ({
  page,
  network,
  member,
  api,
}) => {
  await withCardPlan(page, member);
  const planUrl = page.url();
  network.mode = 'cut';
  await tap(page, 'Pause');
  await follow(page, 'Account');
  await tap(page, 'Sign out');
  await at(page, '/auth/login');
  expect(await stored(page, 'queries')).not.toMatch(/Visa|given_minor|frequency/);
  network.reset();

  await typeSignIn(page, 'counter@example.org');
  await at(page, '/church/counts');
  await page.goto('/home');
  await sees(page, 'No gifts yet');
  await page.goto(planUrl);
  await expect(page.getByText('You have no such recurring offering')).toBeVisible();
  expect(network.seen.filter(({ url }) => url.endsWith('/pause'))).toEqual([]);
  await expect.poll(() => plansOf(api, member)).toMatchObject([{ status: 'paused' }]);
});

test('with no IndexedDB, a member signs in and gives, and is told that offline giving is off', async ({
  page,
  network,
  member,
  sandbox,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'indexedDB', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    }),
  );
  await signIn(page, member.email);
  await expect(page.getByText('Offline giving is off')).toBeVisible();
  await openTab(page, 'Give');
  Object.assign(network, { mode: 'drop_reply', only: 'give/initialize' });
  await give(page, '23', member.phone);
  await sees(page, 'Not sent yet');

  await page.reload();
  await sees(page, 'Not sent yet');
  network.mode = 'pass';
  await approveTheOneCharge(page, sandbox, 2300);
  await openTab(page, 'Home');
  await expect(giftRows(page)).toHaveText([/23\.00/]);
});

test('a saved-card gift that is cancelled after the storage has filled up is never sent', async ({
  phone,
  network,
  member,
  sandbox,
}) => {
  let page = await (await phone()).newPage();
  await withCardPlan(page, member);
  network.mode = 'cut';
  await giveWithSavedCard(page, '72');
  await sees(page, 'Saved on this phone');
  await fillStorage(page);
  await tap(page, 'I gave another way');
  await tap(page, 'Cancel the gift');
  await expect(page.getByText('Keep this page open')).toBeVisible();
  await expect.poll(() => stored(page, 'outbox')).not.toContain('7200');

  page = await (await phone()).newPage();
  network.reset();
  await page.goto('/home');
  await expect(giftRows(page)).toHaveText([/30\.00/]);
  expect(network.sends()).toEqual([]);
  expect(await sandbox.charges()).toHaveLength(1);
});

test.describe('with no service worker', () => {
  test.use({ serviceWorkers: 'block' });

  test('when the storage fills up, the gift that met that is still given', async ({
    page,
    wallet,
    sandbox,
  }) => {
    await openForm(page);
    await amountField(page).fill('1');
    await fillStorage(page);
    await give(page, '26', wallet);
    await expect(page.getByText('Offline giving is off')).toBeVisible();
    await approveTheOneCharge(page, sandbox, 2600);
  });
});
