import { DEMO_SIGNING_PIN } from '#server/demo/logins.ts';
import { at, expect, field, follow, signIn, test, typeSignIn } from './support/accounts.ts';
import { DESK, inDialog, keptForOffline, minorOf, rowsOf, stat } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { stored } from './support/member-steps.ts';
import { amountDueFrom, closeLastMonth, openLastMonth } from './support/returns.ts';
import { sees, tap } from './support/steps.ts';

const totals = (page) => page.getByRole('region', { name: 'Running totals' }).locator('dd');
const pieces = (page, value, count) =>
  page.getByLabel(new RegExp(`How many of GH₵\\s${value}`)).fill(count);
const pause = (page) => page.clock.setSystemTime(Date.now() + 10 * 60_000);

/** As a counter does it: number, Enter, amount, Enter. */
async function envelope(page, giver, amount) {
  await field(page, 'Member number or name').focus();
  for (const typed of [giver, amount]) {
    await page.keyboard.type(typed);
    await page.keyboard.press('Enter');
  }
}

test('a count is made with no network, outlives a dead battery, syncs, is confirmed by another, and is due to the district', async ({
  phone,
  page: desk,
  network,
  browser,
  baseURL,
}) => {
  const now = new Date();
  const day = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - 1, 26))
    .toISOString()
    .slice(0, 10);
  const shownDay = day.split('-').reverse().join('-');
  const inSaoPaulo = { timezoneId: 'America/Sao_Paulo' };

  let page = await (await phone(inSaoPaulo)).newPage();
  await signIn(page, 'counter@example.org');
  await sees(page, 'Counts');
  await keptForOffline(page, 'pin_key');
  network.mode = 'cut';
  await tap(page, 'New count');
  await page.getByRole('button', { name: /Set a PIN for this phone/ }).click();
  await field(page, 'New PIN').fill('4821');
  await page.getByRole('dialog').getByLabel(/again/).fill('4821');
  await inDialog(page, 'Save the PIN');
  await expect(page.getByRole('dialog')).toBeHidden();
  for (const amount of ['10', '10,00', '10.00']) await envelope(page, '101', amount);
  await field(page, 'Given as').selectOption('Loose cash');
  await field(page, 'Amount (GHS)').fill('70');
  await expect(totals(page).first()).toHaveText('30.00');
  // An entry that is typed and not yet added outlives a reload.
  await page.reload();
  await tap(page, 'Add');
  await expect(totals(page)).toHaveText(['100.00', '0.00', '-100.00']);
  await expectAccessible(page);

  page = await (await phone({ ...inSaoPaulo, offline: true })).newPage();
  await pause(page);
  await page.goto('/church/counts');
  await page.getByRole('dialog').getByLabel(/PIN/).fill('4821');
  await follow(page, /^Count of/);
  await expect(page.getByText('Abena Mensah · 101')).toHaveCount(3);
  await tap(page, 'Cash');
  await pieces(page, '50.00', '2');
  await pieces(page, '0.50', '1');
  await expect(totals(page)).toHaveText(['100.00', '100.50', '+0.50']);
  await tap(page, 'Sign');
  await field(page, 'Day of the service').fill(day);
  await field(page, 'Service').fill('Evening service');
  await tap(page, 'Sign the count');
  await expect(page.getByText('The cash differs from the entries')).toBeVisible();
  await field(page, 'Reason for the difference').fill('A coin under the plate');
  await tap(page, 'Sign the count');
  await expect(page.getByText('Signed, and saved on this phone')).toBeVisible();

  // The first send arrives, and its reply does not.
  Object.assign(network, { mode: 'drop_reply', only: 'church/counts/' });
  await page.context().setOffline(false);
  await expect
    .poll(() => network.seen.some(({ body, reply }) => body.includes('"signed":true') && reply))
    .toBe(true);
  network.reset();
  await expect(page.getByText('To confirm', { exact: true })).toBeVisible();
  await sees(page, `Count of ${shownDay}`);
  await page.context().close();

  await desk.setViewportSize(DESK);
  await signIn(desk, 'grace@example.org');
  await openLastMonth(desk);
  const dueBefore = await minorOf(stat(desk, 'Due to the district'));
  const cashBefore = await minorOf(rowsOf(desk, 'By week').last().getByRole('cell').nth(1));
  await follow(desk, 'Counts');
  const row = rowsOf(desk, 'Counts').filter({ hasText: 'Evening service' });
  await expect(row).toHaveCount(1);
  await row.getByRole('link', { name: shownDay }).click();
  await tap(desk, 'Confirm the count');
  await inDialog(desk, 'Confirm the count');
  await expect(desk.getByText('It is in the books, and locked.')).toBeVisible();
  await expectAccessible(desk);

  const { cashMinor, districtMinor } = await closeLastMonth(desk);
  expect(cashMinor - cashBefore).toBe(10_000);
  expect(districtMinor).toBeGreaterThan(dueBefore);
  const district = await browser.newPage({ baseURL, viewport: DESK });
  await signIn(district, 'district@example.org');
  expect(await amountDueFrom(district)).toBe(districtMinor);
  await district.close();
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('a draft outlives an idle sign-out, and a second PIN typed with no network posts it later', async ({
    page,
    network,
  }) => {
    await signIn(page, 'counter@example.org');
    await keptForOffline(page, 'pin_key');
    await tap(page, 'New count');
    await field(page, 'Member number or name').waitFor();
    network.mode = 'cut';
    await envelope(page, 'Yaa Visitor', '20');
    await expect(totals(page).first()).toHaveText('20.00');
    await pause(page);
    await at(page, '/auth/login');

    // The network is back for all but this count.
    network.only = new URL(
      network.seen.findLast(({ url }) => /counts\/[\da-f-]{36}/.test(url)).url,
      'http://x',
    ).pathname;
    await typeSignIn(page, 'counter@example.org');
    await expect(totals(page).first()).toHaveText('20.00');
    await tap(page, 'Cash');
    await pieces(page, '20.00', '1');
    await tap(page, 'Sign');
    await tap(page, 'Sign, and hand over to confirm');
    await field(page, 'Signing PIN').fill(DEMO_SIGNING_PIN);
    await inDialog(page, 'Confirm the count');
    await expect(page.getByText('The second PIN is checked then.')).toBeVisible();
    const kept = await stored(page, 'outbox');
    expect(kept).toContain('sealed_pin');
    expect(kept).not.toContain(`"${DEMO_SIGNING_PIN}"`);

    network.reset();
    await expect(page.getByText('It is in the books, and locked.')).toBeVisible();
    await expect(page.getByText(/Comfort Adjei .* with a PIN/)).toBeVisible();
  });
});
