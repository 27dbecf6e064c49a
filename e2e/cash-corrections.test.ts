import { randomUUID } from 'node:crypto';
import { DEMO_SIGNING_PIN } from '#server/demo/logins.ts';
import { at, expect, field, PASSWORD, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, inDialog, keptForOffline, rowsOf } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { tap } from './support/steps.ts';

const tokenOf = async (api, role) =>
  (await api('POST', 'auth/login', { username: `${role}@example.org`, password: PASSWORD }))
    .access_token;

/** Today's count of some cedis at GRACE, signed by `counter` and confirmed by `grace`, past the browser. */
async function postCount(api, service, cedis) {
  const [counter, grace] = [await tokenOf(api, 'counter'), await tokenOf(api, 'grace')];
  const [type] = (await api('GET', 'church/verify/GRACE')).offering_types;
  const path = `church/counts/${randomUUID()}`;
  const sheet = {
    day: new Date().toISOString().slice(0, 10),
    service,
    cash: [{ value_minor: 100, pieces: cedis }],
    lines: [{ kind: 'loose', offering_type_id: type._id, amount_minor: cedis * 100 }],
    signed: true,
  };
  const { version } = await api('PUT', path, sheet, counter);
  await api('POST', `${path}/confirm`, { version }, grace);
  return { path, grace };
}

test('entering a reversed count again, going back and entering it again makes one draft', async ({
  page,
  api,
}) => {
  const { path, grace } = await postCount(api, 'Dawn service', 37);
  await api('POST', `${path}/reverse`, { reason: 'Miscounted' }, grace);
  await signIn(page, 'grace@example.org', { to: `/${path}` });
  await page.getByRole('button', { name: 'Enter it again, corrected' }).evaluate((button) => {
    button.click();
    button.click();
  });
  await expect(page).toHaveURL(/\/edit/);
  const { pathname } = new URL(page.url());
  await page.goto(`/${path}`);
  await tap(page, 'Go on with its correction');
  await at(page, pathname);
  await page.goBack();
  await tap(page, 'Go on with its correction');
  await at(page, pathname);

  await page.goto('/church/counts');
  await expect(page.getByText(/37\.00 · Dawn service/)).toHaveCount(1);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('a twin that was signed twice with no network waits for its reason, and is then posted', async ({
    page,
    api,
    network,
  }) => {
    await postCount(api, 'Noon service', 50);
    await signIn(page, 'counter@example.org');
    await keptForOffline(page, 'pin_key');
    await tap(page, 'New count');
    await field(page, 'Given as').selectOption('Loose cash');
    network.mode = 'cut';
    await field(page, 'Amount (GHS)').fill('50');
    await tap(page, 'Add');
    await tap(page, 'Cash');
    await page.getByLabel(/How many of GH₵\s50.00/).fill('1');
    await tap(page, 'Sign');
    await field(page, 'Service').fill('Youth service');
    await tap(page, 'Sign, and hand over to confirm');
    await field(page, 'Signing PIN').fill(DEMO_SIGNING_PIN);
    await inDialog(page, 'Confirm the count');
    await expect(page.getByText('The second PIN is checked then.')).toBeVisible();

    network.reset();
    await expect(page.getByText(/It needs a reason to be confirmed too/)).toBeVisible();
    await tap(page, 'Confirm with a second person’s PIN');
    await field(page, 'Why it is not the same money').fill('The youth met apart');
    await field(page, 'Signing PIN').fill(DEMO_SIGNING_PIN);
    await expectAccessible(page);
    await inDialog(page, 'Confirm the count');
    await expect(page.getByText('It is in the books, and locked.')).toBeVisible();
    await expect(page.getByText('The youth met apart')).toBeVisible();
  });
});

test('a payout shows what it holds back while on its way, and banks nothing once it is returned', async ({
  page,
  api,
  sandbox,
  demo,
}) => {
  const bethel = await tokenOf(api, 'bethel');
  const gift = await giveByApi(api, 'BETHEL', 7700);
  const refund = { refund_id: randomUUID(), amount_minor: 1100, reason: 'A mistake' };
  await api('POST', `church/transactions/${gift._id}/refund`, refund, bethel);
  await sandbox.post('payouts', { subaccount: 'ACCT_demobethel', status: 'processing' });
  const { id } = (await sandbox.state()).payouts.at(-1);
  const askGateway = () => api('POST', 'church/settlements/refresh', {}, bethel);
  await askGateway();
  const [{ _id }] = (await api('GET', `church/settlements?q=${id}`, undefined, bethel)).data;

  await page.setViewportSize(DESK);
  await signIn(page, 'bethel@example.org', { to: `/church/settlements/${_id}` });
  await expect(page.getByRole('row', { name: /^Held back for refunds/ })).toBeVisible();
  await expect(page.getByText('Expected in the bank')).toBeVisible();
  await expect(page.getByText('Not explained')).toBeHidden();

  const controls = await page.context().newPage();
  for (const move of ['Finish', 'The bank returns it']) {
    await controls.goto(`${demo.origin}/sandbox/`);
    await controls.locator(`form:has([name=id][value="${id}"])`).getByText(move).click();
    await controls.waitForLoadState();
    await askGateway();
  }
  await controls.close();
  await expect(page.getByText('Returned by the bank')).toBeVisible();
  await expect(page.getByText(/^On the bank statement\s*GH₵\s0\.00$/)).toBeVisible();
  await expect(page.getByText('Not explained')).toBeHidden();
  await expectAccessible(page);
  await page.goto(`/church/settlements?q=${id}`);
  await expect(rowsOf(page, 'Settlements')).toContainText([/not paid/]);
});
