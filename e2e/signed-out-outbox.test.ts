import { at, expect, PASSWORD, signIn, test, typeSignIn } from './support/accounts.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { giftRows, giveWithSavedCard, startCardPlan, stored } from './support/member-steps.ts';
import { give, openAndCache, sees, tap } from './support/steps.ts';

const LEFT = 'A gift was already made on this phone';

/** A member who is not kept signed in, with a card's recurring offering on the screen. */
async function withCardPlan(page, member) {
  await page.clock.install();
  await signIn(page, member.email);
  await openAndCache(page);
  await startCardPlan(page, '30');
  await expect.poll(() => stored(page, 'queries')).toMatch(/"label":"Visa/);
}

/** Long enough that a gift which is waiting no longer holds the session. */
async function idleOut(page) {
  await page.clock.fastForward('40:00');
  await at(page, '/auth/login');
}

async function signInElsewhere(api, member) {
  const login = { username: member.email, password: PASSWORD };
  const { access_token } = await api('POST', 'auth/login', login);
  return (method, path) => api(method, path, method === 'GET' ? undefined : {}, access_token);
}

function storedKeys(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('keyval-store'));
    return done(database.transaction('keyval').objectStore('keyval').getAllKeys());
  });
}

test.use({ serviceWorkers: 'allow' });

test('a cancel made offline is delivered after the idle sign-out, which leaves no token or key', async ({
  page,
  network,
  member,
  api,
}) => {
  await withCardPlan(page, member);
  network.mode = 'cut';
  await tap(page, 'Cancel this offering');
  await tap(page, 'Cancel it');
  await expect(page.getByText('Waiting to send: cancel')).toBeVisible();
  await idleOut(page);
  await expect(page.getByText('will be sent as soon as there is a network')).toBeVisible();
  expect(await storedKeys(page)).toEqual(['language']);

  Object.assign(network, { mode: 'drop_reply', only: 'outbox/deliver' });
  await page.reload();
  const elsewhere = await signInElsewhere(api, member);
  await expect
    .poll(async () => (await elsewhere('GET', 'member/recurring-offerings')).data)
    .toMatchObject([{ status: 'cancelled' }]);
  network.mode = 'pass';
  await page.reload();

  await expect.poll(() => stored(page, 'outbox')).toBe('[]');
  await expect.poll(async () => (await elsewhere('GET', 'auth/sessions')).total).toBe(1);
});

test('a saved-card gift outlives the sign-out, is asked about before another, and is sent with the app closed', async ({
  phone,
  sandbox,
  member,
}) => {
  const context = await phone({ full: true });
  let page = await context.newPage();
  await withCardPlan(page, member);
  await context.setOffline(true);
  await giveWithSavedCard(page, '17');
  await sees(page, 'Saved on this phone');
  await idleOut(page);

  await page.goto('/gifts');
  await expect(page.getByText(LEFT)).toBeVisible();
  await expect(page.getByText('No gifts yet')).toHaveCount(0);
  await page.goto('/give?church=GRACE');
  await expect(page.getByText(LEFT)).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/17\.00|Esi|Visa/);
  await give(page, '5', member.phone);
  await expect(page.getByRole('dialog', { name: LEFT })).toBeVisible();
  await expectAccessible(page);
  await page.close();
  await context.setOffline(false);

  await expect
    .poll(() => sandbox.charges())
    .toMatchObject([{ amount: 3000 }, { status: 'success', amount: 1700 }]);
  page = await context.newPage();
  await page.goto('/give?church=GRACE');
  await expect(page.getByText(LEFT)).toBeVisible();
  await expect.poll(() => stored(page, 'outbox')).not.toMatch(/amount_minor|signature|gift_id/);
  await signIn(page, member.email);
  await page.goto('/home');
  await expect(giftRows(page)).toHaveText([/17\.00/, /30\.00/]);
  expect(await sandbox.charges()).toHaveLength(2);
});

test('ending the device withdraws what is waiting on it, and its member is told', async ({
  page,
  network,
  sandbox,
  member,
  api,
}) => {
  await withCardPlan(page, member);
  const planUrl = page.url();
  network.mode = 'cut';
  await tap(page, 'Pause');
  await giveWithSavedCard(page, '18');
  await sees(page, 'Saved on this phone');
  const giftUrl = page.url();
  await idleOut(page);
  const elsewhere = await signInElsewhere(api, member);
  const { data: devices } = await elsewhere('GET', 'auth/sessions');
  await elsewhere('DELETE', `auth/sessions/${devices.find(({ current }) => !current)._id}`);

  network.mode = 'pass';
  await typeSignIn(page, member.email);

  await expect(page).toHaveURL(giftUrl);
  await sees(page, 'Cancelled');
  await page.goto(planUrl);
  await expect(page.getByText('Not done: pause')).toBeVisible();
  await expect(page.getByText('so it was not sent')).toBeVisible();
  expect(await sandbox.charges()).toHaveLength(1);
});
